const Invite = mongoose.model("Invite");

app.get("/invite", async (req, res) => {
  const filter = { used: false };
  filter.token = req.query.token;
  res.json(await Invite.findOne(filter)); // expect: nosql-injection
});
