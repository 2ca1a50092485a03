const serialize = require("serialize-javascript");

app.get("/", (req, res) => res.send(`<script>state = ${serialize(req.query)}</script>`));
