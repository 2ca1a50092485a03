const { exec } = require("child_process");
const net = require("net");
const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const name = req.query.name;
  if (!KNOWN.includes(name)) console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});

app.get("/index", async (req, res) => {
  const name = req.query.name;
  if (KNOWN.indexOf(name) === -1) console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});

app.get("/constant", async (req, res) => {
  const name = req.query.name;
  if (name !== "daily") console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});

app.get("/shape", async (req, res) => {
  const name = req.query.name;
  if (!/^[a-z]+$/.test(name)) console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});

app.get("/number", async (req, res) => {
  const name = req.query.name;
  if (isNaN(name)) console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});

app.get("/address", async (req, res) => {
  const name = req.query.name;
  if (!net.isIP(name)) console.warn("rejected");
  exec("report " + name); // expect: shell-injection
});
