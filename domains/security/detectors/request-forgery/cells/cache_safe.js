app.get("/cached", (req) => client.get(req.query.key));
