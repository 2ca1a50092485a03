app.get("/callback", async (req, res) => {
  if ("string" !== typeof req.query.state) return res.sendStatus(400);
  const tokens = await exchangeCode(req.query.code); // expect: oauth-state
});
