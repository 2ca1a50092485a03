const fs = require("fs");
const path = require("path");
const isPathInside = require("is-path-inside");
const ROOT = "/srv/files";

app.get("/prefix", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (!file.startsWith(ROOT + path.sep)) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});

app.get("/index", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.indexOf(ROOT + path.sep) !== 0) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});

app.get("/relative", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (path.relative(ROOT, file).startsWith("..")) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});

app.get("/dots", async (req, res) => {
  const file = path.join(ROOT, req.query.name);
  if (req.query.name.includes("..")) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});

app.get("/inside", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (!isPathInside(file, ROOT)) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});
