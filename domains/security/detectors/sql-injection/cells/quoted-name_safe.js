app.post("/0", async (req, res) => {
  const given = req.body.given;
  db.query(`select * from notes order by "${given.replace(/"/g, '""')}"`);
});
