app.get("/oauth/callback", async (req, res) => {
  const tokens = await client.getToken(req.query.code); // expect: oauth-state
  await link(req.user, tokens);
});
