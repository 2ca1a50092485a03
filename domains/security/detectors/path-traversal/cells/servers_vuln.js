const http = require("http");

new http.Server((incoming) => fs.readFile("." + incoming.url)); // expect: path-traversal
http.Server((incoming) => fse.readJSON("." + incoming.url)); // expect: path-traversal
new http.Server().on("request", (incoming) => fsp.readFile("." + incoming.url)); // expect: path-traversal
http.createServer().on("request", (incoming) => fs.readFile("." + url.parse(incoming.url).pathname)); // expect: path-traversal
exports.connect = (req) => Q.nfcall(fs.readFile, ROOT + req._parsedUrl.pathname); // expect: path-traversal
exports.koa = (ctx, next) => fs.createReadStream(ROOT + ctx.path); // expect: path-traversal
exports.late = (req) => fs.readFile(ROOT + decodeURIComponent(path.normalize(req.url))); // expect: path-traversal
