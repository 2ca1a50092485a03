app.get("/articles/:id", async (req, res) => res.json(await Article.findById(req.params.id)));

app.delete("/users/:id", requireAdmin, async (req, res) => {
  await User.findByIdAndDelete(req.params.id);
  res.sendStatus(204);
});
