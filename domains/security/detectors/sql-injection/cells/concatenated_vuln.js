app.get("/orders", async (req, res) => {
  let statement = "select * from orders where shipped = true";
  if (req.query.city) statement += " and city = '" + req.query.city + "'"; // expect: sql-injection
  res.json(await pool.query(statement));
});
