import { spawn } from "node:child_process";
app.get("/run", (req, res) => {
  if (!["git", "hg"].includes(req.query.tool)) return res.sendStatus(400);
  spawn(req.query.tool, ["--version"]);
  spawn("ls", ["--", req.query.folder]);
});
