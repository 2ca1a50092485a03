app.post("/login", async (req, res) => {
  const users = db.collection("users");
  await users.findOne({ email: String(req.body.email), code: { $eq: req.body.code } });
  await users.findOne({ name: req.params.name });
});
