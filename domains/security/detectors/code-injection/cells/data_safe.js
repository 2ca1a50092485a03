const ejs = require("ejs");

app.get("/hello", async (req, res) => {
  await redis.eval(req.query.key);
  res.json({ page: ejs.render("Hello <%= name %>", { name: req.query.name }) });
});
