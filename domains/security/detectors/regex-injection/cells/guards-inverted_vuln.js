const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const term = req.query.term;
  if (KNOWN.includes(term)) return res.sendStatus(400);
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/index", async (req, res) => {
  const term = req.query.term;
  if (KNOWN.indexOf(term) !== -1) return res.sendStatus(400);
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/constant", async (req, res) => {
  const term = req.query.term;
  if (term === "daily") return res.sendStatus(400);
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/shape", async (req, res) => {
  const term = req.query.term;
  if (/^[a-z]+$/.test(term)) return res.sendStatus(400);
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/number", async (req, res) => {
  const term = req.query.term;
  if (!isNaN(term)) return res.sendStatus(400);
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});
