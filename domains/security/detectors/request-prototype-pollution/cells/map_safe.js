const settings = new Map();

app.put("/settings/:user", (req, res) => {
  settings.get(req.params.user)[req.body.name] = req.body.value;
});
