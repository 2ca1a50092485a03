app.post("/profile", async (req, res) => {
  await db.collection("users").updateOne({ _id: req.user.id }, { $set: { name: req.body.name } });
});
