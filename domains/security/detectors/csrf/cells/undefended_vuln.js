const session = require("express-session");

app.use(session({ secret, cookie: { sameSite: "none" } }));
app.post("/email", (req, res) => setEmail(req.session.userId, req.body.email)); // expect: csrf
