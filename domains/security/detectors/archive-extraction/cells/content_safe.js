const fs = require("fs");

parser.on("entry", (entry) => {
  fs.appendFileSync("out/names.txt", entry.path);
});
