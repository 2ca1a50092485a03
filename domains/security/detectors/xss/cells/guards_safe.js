const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const name = req.query.name;
  if (!KNOWN.includes(name)) return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});

app.get("/index", async (req, res) => {
  const name = req.query.name;
  if (KNOWN.indexOf(name) === -1) return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});

app.get("/constant", async (req, res) => {
  const name = req.query.name;
  if (name !== "daily") return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});

app.get("/shape", async (req, res) => {
  const name = req.query.name;
  if (!/^[a-z]+$/.test(name)) return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});

app.get("/number", async (req, res) => {
  const name = req.query.name;
  if (isNaN(name)) return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});

app.get("/markup", async (req, res) => {
  const name = req.query.name;
  if (/[<>]/.test(name)) return res.sendStatus(400);
  res.send("<h1>" + name + "</h1>");
});
