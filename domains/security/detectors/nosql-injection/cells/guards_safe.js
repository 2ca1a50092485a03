const KNOWN = ["daily", "weekly"];

app.get("/string", async (req, res) => {
  const token = req.query.token;
  if (typeof token !== "string") return res.sendStatus(400);
  await db.collection("invites").findOne({ token });
});

app.get("/object", async (req, res) => {
  const token = req.query.token;
  if (typeof token === "object") return res.sendStatus(400);
  await db.collection("invites").findOne({ token });
});

app.get("/list", async (req, res) => {
  const token = req.query.token;
  if (!KNOWN.includes(token)) return res.sendStatus(400);
  await db.collection("invites").findOne({ token });
});

app.get("/index", async (req, res) => {
  const token = req.query.token;
  if (KNOWN.indexOf(token) === -1) return res.sendStatus(400);
  await db.collection("invites").findOne({ token });
});

app.get("/constant", async (req, res) => {
  const token = req.query.token;
  if (token !== "daily") return res.sendStatus(400);
  await db.collection("invites").findOne({ token });
});
