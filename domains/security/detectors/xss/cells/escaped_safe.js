const escapeHtml = require("escape-html");

app.get("/search", (req, res) => {
  res.write("<p>" + req.query.scope.replace(/&/g, "&amp;").replace(/</g, "&lt;") + "</p>");
  res.end("<p>" + escapeHtml(req.query.term) + "</p>");
});
