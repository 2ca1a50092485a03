const jsonpath = require("jsonpath");

app.get("/find", (req, res) => res.json(jsonpath.query(notes, req.query.path))); // expect: code-injection
