const KNOWN = ["daily", "weekly"];
const settings = {};

app.get("/name", async (req, res) => {
  const user = req.query.user;
  if (user === "__proto__") console.warn("rejected");
  settings[user][req.query.name] = req.query.value; // expect: request-prototype-pollution
});

app.get("/own", async (req, res) => {
  const user = req.query.user;
  if (!Object.hasOwn(settings, user)) console.warn("rejected");
  settings[user][req.query.name] = req.query.value; // expect: request-prototype-pollution
});

app.get("/shape", async (req, res) => {
  const user = req.query.user;
  if (!/^[a-z]+$/.test(user)) console.warn("rejected");
  settings[user][req.query.name] = req.query.value; // expect: request-prototype-pollution
});
