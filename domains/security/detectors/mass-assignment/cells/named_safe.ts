app.patch("/me", async (req, res) => {
  await prisma.user.update({ where: { id: req.user.id }, data: { name: req.body.name } });
});
