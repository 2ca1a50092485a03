const session = require("cookie-session");

app.post("/email", (req, res) => { // expect: csrf
  isValidCsrfToken(req);
  setEmail(req.session.userId, req.body.email);
});
