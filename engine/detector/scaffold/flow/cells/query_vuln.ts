app.get("/run", (req, res) => {
  res.json(runLegacyScript(req.query.script)); // expect: DETECTOR_ID
});
