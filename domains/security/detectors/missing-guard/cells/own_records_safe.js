const router = require("express").Router();
router.use(requireLogin);

router.post("/notes/:id/pin", requireRole("admin"), async (req, res) => {
  res.json(await prisma.note.update({ where: { id: req.params.id }, data: { pinned: true } }));
});
router.patch("/notes/:id", async (req, res) => {
  res.json(await prisma.note.updateMany({ where: { id: req.params.id, userId: req.user.id }, data: { text: req.body.text } }));
});
router.delete("/notes/:id", requireRole("admin"), async (req, res) => {
  res.json(await prisma.note.delete({ where: { id: req.params.id } }));
});
