app.post("/forgot", async (req, res) => {
  const token = await issue(req.body.email);
  await mail(`https://${req.headers.host}/reset-password?token=${token}`); // expect: forged-host
});
