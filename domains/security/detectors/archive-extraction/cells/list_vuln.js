const fs = require("fs");

for (const entry of zip.getEntries()) {
  fs.writeFileSync("out/" + entry.entryName, entry.getData()); // expect: archive-extraction
}
