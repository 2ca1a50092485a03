const { execFile } = require("child_process");

app.get("/ping", (req, res) => {
  execFile("ping", ["-c", "1", req.query.host], () => res.end());
  res.json(/^\w+/.exec(req.query.host));
});
