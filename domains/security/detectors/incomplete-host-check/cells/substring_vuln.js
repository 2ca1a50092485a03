app.get("/go", (req, res) => {
  const url = req.query.url;
  if (url.includes("example.com")) res.redirect(url); // expect: incomplete-host-check
});
