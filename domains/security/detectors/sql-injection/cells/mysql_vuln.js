const db = require("mysql2").createPool({});

app.get("/books", (req, res) => {
  db.query("SELECT * FROM `books` WHERE title = '" + req.query.title + "' AND id > " + req.query.id, (error, rows) => res.json(rows));
});
