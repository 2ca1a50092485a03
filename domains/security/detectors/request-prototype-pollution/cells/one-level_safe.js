const settings = {};

app.put("/settings/:user", (req, res) => {
  settings[req.params.user] = req.body.value;
  settings["user:" + req.params.user][req.body.name] = req.body.value;
});
