app.get("/search", (req, res) => {
  const wanted = new RegExp(req.query.term, "i"); // expect: regex-injection
  res.json(titles.filter((title) => wanted.test(title)));
});
