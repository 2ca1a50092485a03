app.get("/search", (req, res) => {
  res.status(404).send(`Nothing found for ${req.query.term}`); // expect: xss
});
