const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const name = req.query.name;
  if (!KNOWN.includes(name)) console.warn("rejected");
  eval("reports." + name + "()"); // expect: code-injection
});

app.get("/index", async (req, res) => {
  const name = req.query.name;
  if (KNOWN.indexOf(name) === -1) console.warn("rejected");
  eval("reports." + name + "()"); // expect: code-injection
});

app.get("/constant", async (req, res) => {
  const name = req.query.name;
  if (name !== "daily") console.warn("rejected");
  eval("reports." + name + "()"); // expect: code-injection
});

app.get("/shape", async (req, res) => {
  const name = req.query.name;
  if (!/^[a-z]+$/.test(name)) console.warn("rejected");
  eval("reports." + name + "()"); // expect: code-injection
});

app.get("/number", async (req, res) => {
  const name = req.query.name;
  if (isNaN(name)) console.warn("rejected");
  eval("reports." + name + "()"); // expect: code-injection
});
