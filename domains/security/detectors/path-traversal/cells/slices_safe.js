app.get("/prefix", (req) => {
  const file = path.resolve(ROOT, req.query.name);
  if (file.slice(0, ROOT.length) !== ROOT) return;
  fs.readFile(file);
});
app.get("/relative", (req) => {
  const name = path.normalize(req.query.name);
  if (name.substr(0, 2) === "..") return;
  fs.readFile(path.join(ROOT, name));
});
app.get("/segments", (req) => fs.readFile(ROOT + req.url.split("/").filter((part) => part !== "..").join("/")));
app.post("/audio", (req) => openai.toFile(req.body));
