app.post("/login", async (req, res) => {
  const user = await prisma.user.findUnique({ where: { email: req.body.email } });
  if (await bcrypt.compare(req.body.password, user.password)) res.json(user); // expect: leaked-password
});
