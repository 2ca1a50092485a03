app.get("/callback", async (req, res) => {
  const attempt = await redis.getdel(`oauth:${req.query.state}`);
  if (!attempt) return res.sendStatus(403);
  const tokens = await exchangeCode(req.query.code);
});
