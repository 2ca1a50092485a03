app.get("/callback", async (req, res) => {
  if (req.query.state !== req.session.state) console.warn("state differs");
  const tokens = await exchangeCode(req.query.code); // expect: oauth-state
});
