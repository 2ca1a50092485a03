async function onWebhook(req) {
  await ship(req.body);
}

async function atomically(delivery) {
  await db.transaction(async () => {
    await onWebhook(delivery);
  });
}

app.post("/orders", verifySignature, async (req, res) => {
  await atomically(req);
});
