const settings = {};

app.put("/settings/:user", (req, res) => {
  const own = settings[req.params.user];
  own[req.body.name] = req.body.value; // expect: request-prototype-pollution
});
