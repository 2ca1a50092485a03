app.post("/webhooks/stripe", async (req, res) => {
  await markPaid(req.body.data.object.id); // expect: webhook-unverified
  res.sendStatus(200);
});
