const { execFile } = require("child_process");

app.post("/import", (req, res) => {
  execFile("git", ["clone", "--depth", "1", req.body.remote, "checkout"], () => res.end()); // expect: argument-injection
});
