"use strict";
const { exec } = require("child_process");
const { promisify } = require("util");

const run = promisify(exec);

app.get("/size", async (req, res) => res.json(await run(`du -s /srv/${req.query.folder}`)));
