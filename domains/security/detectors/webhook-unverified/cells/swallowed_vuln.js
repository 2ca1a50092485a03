app.post("/webhook", async (req, res) => {
  const event = req.body; // expect: webhook-unverified
  try {
    stripe.webhooks.constructEvent(event, req.headers["stripe-signature"], key);
  } catch (error) {
    console.error(error);
  }
  await fulfil(event);
});
