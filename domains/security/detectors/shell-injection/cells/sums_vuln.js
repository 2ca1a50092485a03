const { execSync } = require("child_process");

app.get("/lines", (req, res) => {
  execSync("wc " + (req.query.file + " -l"));
  execSync(`wc ${"-l -w"} ${req.query.file}`);
  execSync("head -n " + (req.body.from + req.body.count) + " log.txt");
});
