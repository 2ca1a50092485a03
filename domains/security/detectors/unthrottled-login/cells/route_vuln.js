const { compare } = require("bcrypt");

app.post("/login", async (req, res) => { // expect: unthrottled-login
  const user = await findUser(req.body.email);
  res.json({ ok: await compare(req.body.password, user.hash) });
});
