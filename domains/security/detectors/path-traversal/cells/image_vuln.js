const sharp = require("sharp");

app.get("/thumb", (req, res) => sharp(`images/${req.query.name}`).pipe(res)); // expect: path-traversal
app.post("/thumb", (req, res) => sharp(req.body).pipe(res));
