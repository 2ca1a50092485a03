const fs = require("fs");

app.get("/notes", (req, res) => {
  const file = __dirname + "/notes/" + req.query.name;
  if (file.includes("..")) return res.sendStatus(400);
  fs.createReadStream(file).pipe(res);
});
