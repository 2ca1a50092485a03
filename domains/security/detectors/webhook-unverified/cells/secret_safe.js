app.post("/webhook", async (req, res) => {
  const expected = createHmac("sha256", key).update(req.rawBody).digest();
  if (!timingSafeEqual(expected, Buffer.from(req.headers["x-sig"], "hex"))) return res.sendStatus(401);
  await ship(req.body);
});
