const { execSync } = require("child_process");

app.post("/ping", (req, res) => {
  const hosts = req.body.hosts;
  for (const host of hosts) {
    if (!host) break;
    if (!/^[a-z0-9.]+$/.test(host)) throw new Error("bad host");
  }
  res.json(execSync("fping " + hosts.join(" "))); // expect: shell-injection
});
