app.get("/callback", async (req, res) => {
  const tokens = await exchangeCode(req.query.code, req.session.codeVerifier);
});
