app.post("/webhook", async (req, res) => {
  const order = req.body; // expect: webhook-unverified
  if (isValidSignature(req)) return res.sendStatus(401);
  await ship(order);
});
