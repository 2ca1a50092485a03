const KNOWN = ["daily", "weekly"];
const settings = {};

app.get("/name", async (req, res) => {
  const user = req.query.user;
  if (user === "__proto__") return res.sendStatus(400);
  settings[user][req.query.name] = req.query.value;
});

app.get("/own", async (req, res) => {
  const user = req.query.user;
  if (!Object.hasOwn(settings, user)) return res.sendStatus(400);
  settings[user][req.query.name] = req.query.value;
});

app.get("/shape", async (req, res) => {
  const user = req.query.user;
  if (!/^[a-z]+$/.test(user)) return res.sendStatus(400);
  settings[user][req.query.name] = req.query.value;
});
