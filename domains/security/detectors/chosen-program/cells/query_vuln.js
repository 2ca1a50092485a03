import { spawn } from "node:child_process";
app.get("/run", (req, res) => {
  spawn(req.query.tool, ["--version"]); // expect: chosen-program
});
app.get("/forward", (req, res) => {
  const [program, ...rest] = `kubectl port-forward ${req.query.pod}`.split(" ");
  spawn(program, rest); // expect: chosen-program
});
