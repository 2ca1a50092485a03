const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const term = req.query.term;
  if (!KNOWN.includes(term)) console.warn("rejected");
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/index", async (req, res) => {
  const term = req.query.term;
  if (KNOWN.indexOf(term) === -1) console.warn("rejected");
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/constant", async (req, res) => {
  const term = req.query.term;
  if (term !== "daily") console.warn("rejected");
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/shape", async (req, res) => {
  const term = req.query.term;
  if (!/^[a-z]+$/.test(term)) console.warn("rejected");
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});

app.get("/number", async (req, res) => {
  const term = req.query.term;
  if (isNaN(term)) console.warn("rejected");
  res.json(new RegExp(term).test(title)); // expect: regex-injection
});
