app.post("/login", rateLimit({ limit: 5 }), async (req, res) => {
  res.json({ ok: await bcrypt.compare(req.body.password, hash) });
});
