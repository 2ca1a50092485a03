app.get("/callback", async (req, res) => {
  const { code, state } = req.query;
  if (!state || state !== req.session.state) return res.sendStatus(403);
  const tokens = await exchangeCode(code);
});
