app.post("/notes", (req, res) => {
  if (req.body.name !== sanitize(req.body.name)) return res.sendStatus(400);
  fs.readFileSync(path.join(ROOT, req.body.name));
});
