const WebSocket = require("ws");

app.get("/relay", (req, res) => {
  const targetUrl = req.query.to;
  $fetch(targetUrl); // expect: request-forgery
  proxy.web(req, res, { target: targetUrl }); // expect: request-forgery
  new WebSocket(targetUrl); // expect: request-forgery
  transport.get(targetUrl); // expect: request-forgery
});
