app.post("/users", async (req, res) => res.json(await User.create(_.pick(req.body, ["name", "email"]))));
