app.post("/sync", (req) => {
  const branch = req.body.branch;
  if (!branch.startsWith("-")) return;
  spawn("git", ["fetch", "origin", branch]); // expect: argument-injection
});
