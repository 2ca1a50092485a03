function below(root, name) {
  const full = path.resolve(root, name);
  if (full !== root && !full.startsWith(root + path.sep)) throw new Error("outside");
  return full;
}
app.post("/0", async (req, res) => {
  const given = req.body.given;
  if (given.split(/[\\/]/).some((segment) => segment === "..")) return;
  fs.readFileSync(path.join(ROOT, given));
});
app.post("/1", async (req, res) => {
  const given = req.body.given;
  if (/(^|[\\/])\.\.([\\/]|$)/.test(given)) return;
  fs.readFileSync(path.join(ROOT, given));
});
app.post("/2", async (req, res) => {
  const given = req.body.given;
  fs.readFileSync(path.join(ROOT, path.normalize("/" + given)));
});
app.post("/3", async (req, res) => {
  const given = req.body.given;
  fs.readFileSync(below(ROOT, given));
});
