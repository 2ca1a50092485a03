const fs = require("fs");
const path = require("path");

function mount(app, folder) {
  app.get("/page", (req, res) => {
    let file;
    if (req.query.name) {
      file = path.join(folder, req.query.name);
      const resolved = path.resolve(file);
      const root = path.resolve(folder);
      if (resolved !== root && !resolved.startsWith(root + path.sep)) return res.sendStatus(400);
    } else {
      file = "index.html";
    }
    fs.createReadStream(file).pipe(res);
  });
}
