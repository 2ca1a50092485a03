app.get("/files", (req, res) => res.sendFile(req.query.name, { root: "/srv/files" }));
