app.post("/login", async (req, res) => {
  const user = await prisma.user.findFirst({ where: { email: req.body.email } });
  await verifyPassword(req.body.password, user.password);
  const { password, ...rest } = user;
  res.json(rest);
});
