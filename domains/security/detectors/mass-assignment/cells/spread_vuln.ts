app.patch("/me", async (req, res) => {
  await prisma.user.update({ where: { id: req.user.id }, data: { ...req.body, updatedAt: new Date() } }); // expect: mass-assignment
});
