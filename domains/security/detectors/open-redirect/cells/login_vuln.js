app.post("/login", (req, res) => {
  res.redirect(302, req.query.next || "/"); // expect: open-redirect
});
