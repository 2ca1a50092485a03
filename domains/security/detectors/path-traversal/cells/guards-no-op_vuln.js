const fs = require("fs");
const path = require("path");
const isPathInside = require("is-path-inside");
const ROOT = "/srv/files";

app.get("/prefix", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (!file.startsWith(ROOT + path.sep)) console.warn("rejected");
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});

app.get("/index", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.indexOf(ROOT + path.sep) !== 0) console.warn("rejected");
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});

app.get("/relative", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (path.relative(ROOT, file).startsWith("..")) console.warn("rejected");
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});

app.get("/dots", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (req.query.name.includes("..")) console.warn("rejected");
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});

app.get("/inside", async (req, res) => {
  const file = path.resolve(ROOT, req.query.name);
  if (!isPathInside(file, ROOT)) console.warn("rejected");
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});
