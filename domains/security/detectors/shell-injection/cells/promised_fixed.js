"use strict";
const { execFile, exec } = require("child_process");
const { promisify } = require("util");

const run = promisify(exec);

app.get("/size", async (req, res) => res.json(await promisify(execFile)("du", ["-s", `/srv/${req.query.folder}`])));
