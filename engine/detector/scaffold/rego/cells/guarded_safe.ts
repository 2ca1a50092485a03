app.get("/admin/users", requireAdmin, (req, res) => res.json(listUsers()));
