router.post("/login", async (req, res) => {
  res.json({ ok: await bcrypt.compare(req.body.password, hash) });
});
