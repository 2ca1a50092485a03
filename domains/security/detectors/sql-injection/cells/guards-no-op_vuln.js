const KNOWN = ["daily", "weekly"];

app.get("/list", async (req, res) => {
  const column = req.query.column;
  if (!KNOWN.includes(column)) console.warn("rejected");
  await pool.query("select * from reports order by " + column); // expect: sql-injection
});

app.get("/index", async (req, res) => {
  const column = req.query.column;
  if (KNOWN.indexOf(column) === -1) console.warn("rejected");
  await pool.query("select * from reports order by " + column); // expect: sql-injection
});

app.get("/constant", async (req, res) => {
  const column = req.query.column;
  if (column !== "daily") console.warn("rejected");
  await pool.query("select * from reports order by " + column); // expect: sql-injection
});

app.get("/shape", async (req, res) => {
  const column = req.query.column;
  if (!/^[a-z]+$/.test(column)) console.warn("rejected");
  await pool.query("select * from reports order by " + column); // expect: sql-injection
});

app.get("/number", async (req, res) => {
  const column = req.query.column;
  if (isNaN(column)) console.warn("rejected");
  await pool.query("select * from reports order by " + column); // expect: sql-injection
});
