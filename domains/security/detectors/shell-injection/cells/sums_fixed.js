const { execFileSync, execSync } = require("child_process");

app.get("/lines", (req, res) => {
  execFileSync("wc", [String(req.query.file), "-l"]);
  execFileSync("wc", ["-l", "-w", String(req.query.file)]);
  execFileSync("head", ["-n", String((req.body.from + req.body.count)), "log.txt"]);
});
