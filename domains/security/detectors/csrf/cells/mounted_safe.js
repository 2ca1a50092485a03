const session = require("express-session");

app.use(session({ secret }), csurf());
app.post("/email", (req, res) => setEmail(req.session.userId, req.body.email));
