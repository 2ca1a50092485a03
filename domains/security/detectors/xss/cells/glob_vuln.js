const glob = require("glob");

app.get("/all", (req, res) => res.end(`<li>${glob.sync("*").join("<li>")}</li>`)); // expect: xss
app.get("/some", (req, res) => glob("*.md", (failure, names) => res.end(`<li>${names.join("<li>")}</li>`))); // expect: xss
