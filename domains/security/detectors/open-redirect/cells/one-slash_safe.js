app.post("/0", async (req, res) => {
  const given = req.body.given;
  res.redirect(/^\/(?![\/\\])/.test(given) ? given : "/");
});
