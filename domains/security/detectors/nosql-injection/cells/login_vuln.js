app.post("/login", async (req, res) => {
  const { email, code } = req.body;
  res.json(await db.collection("users").findOne({ email, code })); // expect: nosql-injection
});
