const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const column = req.query.column;
  if (!KNOWN.includes(column)) return res.sendStatus(400);
  await pool.query("select * from reports order by " + column);
});

app.get("/index", async (req, res) => {
  const column = req.query.column;
  if (KNOWN.indexOf(column) === -1) return res.sendStatus(400);
  await pool.query("select * from reports order by " + column);
});

app.get("/constant", async (req, res) => {
  const column = req.query.column;
  if (column !== "daily") return res.sendStatus(400);
  await pool.query("select * from reports order by " + column);
});

app.get("/shape", async (req, res) => {
  const column = req.query.column;
  if (!/^[a-z]+$/.test(column)) return res.sendStatus(400);
  await pool.query("select * from reports order by " + column);
});

app.get("/number", async (req, res) => {
  const column = req.query.column;
  if (isNaN(column)) return res.sendStatus(400);
  await pool.query("select * from reports order by " + column);
});
