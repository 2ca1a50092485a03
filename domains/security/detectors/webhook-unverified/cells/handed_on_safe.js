app.post("/webhook", async (req, res) => {
  const signature = req.headers["x-signature"];
  await billing.receive({ body: req.body, signature });
});
