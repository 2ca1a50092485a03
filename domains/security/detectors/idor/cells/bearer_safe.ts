app.delete("/notes/:id", requireAuth, async (req, res) => {
  const holder = await findKeyHolder(req.headers.authorization);
  await prisma.note.delete({ where: { id: req.params.id, ownerId: holder.id } });
  res.end();
});
