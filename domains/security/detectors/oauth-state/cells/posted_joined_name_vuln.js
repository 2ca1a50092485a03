app.post("/auth/googlecallback", async (req, res) => {
  const tokens = await client.getToken(req.body.code); // expect: oauth-state
  await link(req.user, tokens);
});
