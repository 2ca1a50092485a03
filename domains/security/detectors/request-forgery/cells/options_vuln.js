const client = require("axios").create({ timeout: 5000 });

function download(address) {
  const options = { method: "GET", url: address };
  return client(options); // expect: request-forgery
}

app.post("/import", (req, res) => download(req.body.source));
