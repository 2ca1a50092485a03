app.post("/login", async (req, res) => {
  const user = await findUser(req.body.email);
  if (user.failedAttempts > 5) return res.sendStatus(429);
  res.json({ ok: await bcrypt.compare(req.body.password, user.hash) });
});
