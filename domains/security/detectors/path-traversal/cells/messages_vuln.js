server.on("connection", (peer) => peer.on("open", (name) => fs.readFile(ROOT + name))); // expect: path-traversal
const resolvers = { file: (parent, args) => fs.readFileSync(ROOT + args.name) }; // expect: path-traversal
app.post("/upload", (req) => {
  form.parse(req, (failure, fields) => fs.ensureFile(ROOT + fields.name)); // expect: path-traversal
  busboy.on("file", (field, stream, name) => stream.pipe(fs.createWriteStream(ROOT + name))); // expect: path-traversal
});
