app.get("/prefix", (req) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.slice(0, ROOT.length) === ROOT) return;
  fs.readFile(file); // expect: path-traversal
});
app.get("/relative", (req) => {
  const name = path.normalize(req.query.name);
  if (name.substr(0, 2) !== "..") return;
  fs.readFile(path.join(ROOT, name)); // expect: path-traversal
});
