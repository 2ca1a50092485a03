app.post("/calculate", (req, res) => {
  res.json({ result: eval(req.body.formula) }); // expect: code-injection
});
