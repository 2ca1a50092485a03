const fs = require("fs");
const path = require("path");
const url = require("url");

require("http").createServer(function (incoming, outgoing) {
  const file = path.join(__dirname, decodeURIComponent(url.parse(incoming.url).pathname));
  fs.createReadStream(file).pipe(outgoing); // expect: path-traversal
});
