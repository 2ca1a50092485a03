app.post("/import", (req) => {
  execFile("git", ["clone", "--", req.body.remote]);
  execFile("git", ["fetch", "--end-of-options", req.body.remote]);
});
