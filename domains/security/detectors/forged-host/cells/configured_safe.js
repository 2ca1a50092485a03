app.post("/forgot", async (req, res) => {
  const token = await issue(req.body.email);
  await mail(`${process.env.SITE}/reset-password?token=${token}`);
  await mail(`${process.env.SITE}/reset-password?token=${token}&from=${req.headers.host}`);
});
