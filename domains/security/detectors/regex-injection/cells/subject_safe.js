app.get("/search", (req, res) => res.json(new RegExp("^[a-z]+$").test(req.query.term)));
