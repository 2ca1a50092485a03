app.post("/devices/pair", async (req, res) => {
  res.json(await client.getToken(req.body.code));
});
