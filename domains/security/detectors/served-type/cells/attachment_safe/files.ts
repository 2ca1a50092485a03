app.get("/files/:id", async (req, res) => {
  const file = await files.byId(req.params.id);
  res.setHeader("Content-Type", file.mimeType);
  res.setHeader("Content-Disposition", "attachment");
  res.send(file.bytes);
});
app.get("/report", (req, res) => res.type("application/pdf").send(report()));
