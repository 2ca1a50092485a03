app.get("/run", (req, res) => {
  res.json(runLegacyScript(`report(${Number(req.query.year)})`));
});
