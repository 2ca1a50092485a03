import { execFile } from "node:child_process";
import simpleGit from "simple-git";

app.post("/get", (req, res) => {
  execFile("curl", [req.body.address]); // expect: argument-injection
  simpleGit().clone(req.body.address); // expect: argument-injection
  execFile("curl", ["--", req.body.address]);
});
