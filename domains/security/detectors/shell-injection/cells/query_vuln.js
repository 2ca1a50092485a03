const { exec } = require("child_process");

app.get("/ping", (req, res) => {
  const { host } = req.query;
  exec(`ping -c 1 ${host}`, (error, output) => res.json({ output })); // expect: shell-injection
});
