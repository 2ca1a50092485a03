const fs = require("fs");

app.get("/page", (req, res) => {
  let file;
  if (req.query.draft) {
    file = "drafts/" + req.query.name;
    if (file.includes("..")) return res.sendStatus(400);
  } else {
    file = "pages/" + req.query.name;
  }
  fs.createReadStream(file).pipe(res); // expect: path-traversal
});
