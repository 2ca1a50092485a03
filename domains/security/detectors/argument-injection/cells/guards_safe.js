app.post("/sync", (req) => {
  const { branch, remote, mirror } = req.body;
  if (branch.startsWith("-")) return;
  if (!remote.startsWith("https://")) return;
  if (!isValidRemote(mirror)) return;
  spawn("git", ["fetch", remote, branch]);
  spawn("git", ["pull", mirror]);
});
