app.get("/admin/users", (req, res) => res.json(listUsers())); // expect: DETECTOR_ID
