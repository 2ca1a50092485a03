const router = require("express").Router();
router.use(requireLogin);

router.post("/notes/:id/pin", requirePermission("notes:pin"), async (req, res) => {
  res.json(await prisma.note.updateMany({ where: { id: req.params.id, teamId: req.user.teamId }, data: { pinned: true } }));
});
router.patch("/notes/:id", async (req, res) => { // expect: missing-guard
  res.json(await prisma.note.updateMany({ where: { id: req.params.id, teamId: req.user.teamId }, data: { text: req.body.text } }));
});
router.delete("/notes/:id", requirePermission("notes:delete"), async (req, res) => {
  res.json(await prisma.note.deleteMany({ where: { id: req.params.id, teamId: req.user.teamId } }));
});
