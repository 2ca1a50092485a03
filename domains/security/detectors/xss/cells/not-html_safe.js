app.post("/echo", (req, res) => res.send(req.body));
app.get("/object", (req, res) => res.send({ term: req.query.term }));
app.get("/text", (req, res) => res.type("text/plain").send("No " + req.query.term));
