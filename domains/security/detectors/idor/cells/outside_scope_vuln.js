router.get("/teams/:teamId/files/:fileId", async (req, res) => {
  const member = await db.member.findFirst({ where: { teamId: req.params.teamId, userId: req.user.id } });
  if (!member) return res.sendStatus(403);
  res.json(await db.query("select * from files where id = $1", [req.params.fileId])); // expect: idor
});
