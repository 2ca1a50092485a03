const session = require("cookie-session");

app.post("/avatar", (req, res) => { // expect: csrf
  if (ssrfVerdict(req.body.url) !== req.session.policy) return res.sendStatus(400);
  setAvatar(req.session.userId, req.body.url);
});
