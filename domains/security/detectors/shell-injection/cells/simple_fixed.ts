import { exec } from "node:child_process";
import * as cp from "child_process";

app.get("/size", (req, res) => {
  cp.execFile("du", ["-sh", `/srv/user files/${req.query.folder}`], { timeout: 500 }, (error, out) => res.send(out));
  cp.execFileSync("wc", ["-l", `--files0-from=${req.query.list}`]);
  // Each of these needs its shell.
  exec(`du -s ${req.query.folder} | sort`);
  exec(`du -s ${req.query.folder}/*`);
  exec(`du ${req.query.flags} .`);
  exec(`cd ${req.query.folder}`);
  exec(`LANG=C du ${req.query.folder}`);
  exec(`${req.query.program} -v`);
  exec(`du "$HOME/${req.query.folder}"`);
  exec(`du ${req.query.folder}`, { shell: "/bin/bash" });
});
