const fs = require("fs");
const path = require("path");

parser.on("entry", (entry) => {
  entry.pipe(fs.createWriteStream(path.join("out", path.basename(entry.path))));
});
