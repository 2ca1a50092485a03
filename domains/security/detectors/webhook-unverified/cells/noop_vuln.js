app.post("/webhook", async (req, res) => {
  const order = req.body; // expect: webhook-unverified
  if (req.headers["x-signature"] !== sign(order)) console.warn("bad signature");
  await ship(order);
});
