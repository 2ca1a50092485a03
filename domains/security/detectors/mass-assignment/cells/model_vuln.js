app.post("/users", async (req, res) => {
  const { confirm, ...fields } = req.body;
  res.json(await User.create(fields)); // expect: mass-assignment
});
