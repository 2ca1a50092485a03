app.get("/profile", async (req, res) => {
  try {
    const user = await User.findOne({ id: 1 });
    res.send(`<h1>${user.name}</h1>`); // expect: xss
  } catch (error) {
    res.send(`<pre>${error.message}</pre>`); // expect: xss
  }
});
app.get("/readme", (req, res) => res.send(require("marked")(readme()))); // expect: xss
app.get("/files", async (req, res) => res.end("<li>" + (await fs.readdirAsync(".")).join("<li>") + "</li>")); // expect: xss
