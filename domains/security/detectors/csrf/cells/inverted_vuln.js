const session = require("cookie-session");

app.post("/email", (req, res) => { // expect: csrf
  if (req.body.csrf === req.session.csrf) return res.sendStatus(403);
  setEmail(req.session.userId, req.body.email);
});
