app.post("/0", async (req, res) => {
  const given = req.body.given;
  await fetch(given, { agent: keepAliveAgent }); // expect: request-forgery
});
