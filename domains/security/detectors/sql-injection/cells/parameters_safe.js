app.get("/orders", async (req, res) => {
  await pool.query("select * from orders where city = $1", [req.query.city]);
  await prisma.$queryRaw`select * from orders where city = ${req.query.city}`;
});
