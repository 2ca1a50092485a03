app.post("/login", (req, res) => {
  res.cookie("session", issue(req.user)); // expect: weak-cookie
});
