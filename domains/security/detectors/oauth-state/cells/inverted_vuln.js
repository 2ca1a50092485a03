app.get("/callback", async (req, res) => {
  if (req.query.state === req.session.state) return res.sendStatus(403);
  await link(req.user, await exchangeCode(req.query.code)); // expect: oauth-state
});
