export function receive(req, res) {
  const secret = process.env.WEBHOOK_SECRET;
  if (secret) { // expect: open-when-unset
    if (!verifySignature(req, secret)) return res.sendStatus(401);
  }
  handle(req.body);
}
