app.get("/visits", (req, res) => {
  const { zone } = req.query;
  if (!IANAZone.isValidZone(zone)) return res.sendStatus(400);
  return db.query(`SELECT at AT TIME ZONE '${zone}' FROM visits`);
});
