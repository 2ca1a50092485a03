app.get("/:name", (req, res) => {
  res.render(req.params.name); // expect: path-traversal
  require("./plugins/" + req.params.name); // expect: path-traversal
  sharp(image).toFile(ROOT + req.params.name); // expect: path-traversal
  Bun.write(ROOT + req.params.name, ""); // expect: path-traversal
});
