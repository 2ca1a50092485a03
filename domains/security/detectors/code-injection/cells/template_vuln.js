const ejs = require("ejs");

app.get("/hello", (req, res) => {
  const page = ejs.render("Hello " + req.query.name); // expect: code-injection
  res.json({ page });
});
