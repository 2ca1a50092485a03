app.post("/forgot", async (req, res) => {
  if (!HOSTS.includes(req.headers.host)) return;
  await mail(`https://${req.headers.host}/reset-password?token=${await issue(req.body.email)}`);
});
