const KNOWN = ["daily", "weekly"];

app.get("/string", async (req, res) => {
  const token = req.query.token;
  if (typeof token !== "string") console.warn("rejected");
  await db.collection("invites").findOne({ token }); // expect: nosql-injection
});

app.get("/object", async (req, res) => {
  const token = req.query.token;
  if (typeof token === "object") console.warn("rejected");
  await db.collection("invites").findOne({ token }); // expect: nosql-injection
});

app.get("/list", async (req, res) => {
  const token = req.query.token;
  if (!KNOWN.includes(token)) console.warn("rejected");
  await db.collection("invites").findOne({ token }); // expect: nosql-injection
});

app.get("/index", async (req, res) => {
  const token = req.query.token;
  if (KNOWN.indexOf(token) === -1) console.warn("rejected");
  await db.collection("invites").findOne({ token }); // expect: nosql-injection
});

app.get("/constant", async (req, res) => {
  const token = req.query.token;
  if (token !== "daily") console.warn("rejected");
  await db.collection("invites").findOne({ token }); // expect: nosql-injection
});
