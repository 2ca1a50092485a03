router.post("/", requireRole("editor"), create);
router.delete("/:id", requireRole("editor"), remove);
router.patch("/:id", async (req, res) => {
  if (req.user.role !== "editor") return res.sendStatus(403);
  res.json(await update(req.body));
});
