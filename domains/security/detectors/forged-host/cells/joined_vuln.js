app.post("/link", async (req, res) => {
  const token = await issue(req.body.email);
  await mail(req.protocol + "://" + req.get("host") + "/magic/" + token); // expect: forged-host
});
