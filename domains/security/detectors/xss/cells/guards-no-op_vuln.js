const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const name = req.query.name;
  if (!KNOWN.includes(name)) console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});

app.get("/index", async (req, res) => {
  const name = req.query.name;
  if (KNOWN.indexOf(name) === -1) console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});

app.get("/constant", async (req, res) => {
  const name = req.query.name;
  if (name !== "daily") console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});

app.get("/shape", async (req, res) => {
  const name = req.query.name;
  if (!/^[a-z]+$/.test(name)) console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});

app.get("/number", async (req, res) => {
  const name = req.query.name;
  if (isNaN(name)) console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});

app.get("/markup", async (req, res) => {
  const name = req.query.name;
  if (/[<>]/.test(name)) console.warn("rejected");
  res.send("<h1>" + name + "</h1>"); // expect: xss
});
