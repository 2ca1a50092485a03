app.get("/", (req, res) => {
  const accept = req.headers.accept;
  res.json(accept.split(/\s*,/)); // expect: polynomial-regex
});
