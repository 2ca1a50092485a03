app.post("/webhook", async (req, res) => {
  const order = req.body; // expect: webhook-unverified
  if ("" === process.env.WEBHOOK_SECRET) return res.sendStatus(500);
  await ship(order);
});
