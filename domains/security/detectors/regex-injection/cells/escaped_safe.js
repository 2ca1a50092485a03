app.get("/search", (req, res) => {
  const exact = new RegExp(req.query.term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const start = new RegExp("^" + RegExp.escape(req.query.term));
  res.json(titles.filter((title) => exact.test(title) || start.test(title)));
});
