const db = require("mysql2").createPool({});

app.get("/books", (req, res) => {
  db.query("SELECT * FROM `books` WHERE title = ? AND id > ?", [String(req.query.title), String(req.query.id)], (error, rows) => res.json(rows));
});
