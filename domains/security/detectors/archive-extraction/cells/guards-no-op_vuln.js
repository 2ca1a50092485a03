const fs = require("fs");
const path = require("path");
const isPathInside = require("is-path-inside");
const ROOT = "/srv/files";

prefixParser.on("entry", (entry) => {
  const file = path.join(ROOT, entry.path);
  if (!file.startsWith(ROOT + path.sep)) console.warn("rejected");
  entry.pipe(fs.createWriteStream(file)); // expect: archive-extraction
});

indexParser.on("entry", (entry) => {
  const file = path.join(ROOT, entry.path);
  if (file.indexOf(ROOT + path.sep) !== 0) console.warn("rejected");
  entry.pipe(fs.createWriteStream(file)); // expect: archive-extraction
});

relativeParser.on("entry", (entry) => {
  const file = path.join(ROOT, entry.path);
  if (path.relative(ROOT, file).startsWith("..")) console.warn("rejected");
  entry.pipe(fs.createWriteStream(file)); // expect: archive-extraction
});

dotsParser.on("entry", (entry) => {
  const file = path.join(ROOT, entry.path);
  if (entry.path.includes("..")) console.warn("rejected");
  entry.pipe(fs.createWriteStream(file)); // expect: archive-extraction
});

insideParser.on("entry", (entry) => {
  const file = path.join(ROOT, entry.path);
  if (!isPathInside(file, ROOT)) console.warn("rejected");
  entry.pipe(fs.createWriteStream(file)); // expect: archive-extraction
});
