const _ = require("lodash");

app.put("/settings", (req, res) => {
  _.set(settings, req.body.path, req.body.value); // expect: request-prototype-pollution
});
