app.post("/sync", (req) => {
  const branch = req.body.branch;
  if (branch.startsWith("-")) console.warn("odd branch");
  spawn("git", ["fetch", "origin", branch]); // expect: argument-injection
});
