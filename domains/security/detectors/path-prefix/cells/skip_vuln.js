const fs = require("fs");
const path = require("path");

exports.unpack = (entry, outputDir) => {
  const target = path.resolve(outputDir, entry.name);
  if (!target.startsWith(outputDir)) return; // expect: path-prefix
  fs.writeFileSync(target, entry.data);
};
