const cookies = require("cookie-parser");

app.post("/email", (req, res) => setEmail(userOf(req.headers.authorization), req.body.email));
