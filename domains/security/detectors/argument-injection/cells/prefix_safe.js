app.post("/import", (req) => {
  execFile("git", ["clone", `https://git.example.com/${req.body.name}`, path.resolve(req.body.name)]);
  execFile("git", ["fetch", `--depth=${req.body.depth}`]);
});
