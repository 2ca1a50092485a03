app.post("/webhooks", requireAuth, async (req, res) => {
  res.json(await createWebhook(req.user.id, req.body));
});
