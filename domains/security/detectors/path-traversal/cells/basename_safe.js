const fs = require("fs");
const path = require("path");

app.get("/files", (req, res) => {
  fs.createReadStream(path.join("/srv/files", path.basename(req.query.name))).pipe(res);
});
