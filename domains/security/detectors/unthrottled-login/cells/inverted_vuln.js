app.post("/login", async (req, res) => { // expect: unthrottled-login
  if (!(await isRateLimited(req.ip))) return res.sendStatus(429);
  res.json({ ok: await bcrypt.compare(req.body.password, hash) });
});
