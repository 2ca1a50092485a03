app.post("/login", async (req, res) => { // expect: unthrottled-login
  if (await isRateLimited(req.ip)) console.warn("many tries");
  res.json({ ok: await bcrypt.compare(req.body.password, hash) });
});
