class Files {
  static one: Files;
  static getInstance() {
    if (!Files.one) Files.one = new Files();
    return Files.one;
  }
  read(name) {
    return fs.readFileSync("/a/" + name); // expect: path-traversal
  }
  remove(name) {
    fs.rmSync("/a/" + name); // expect: path-traversal
  }
}
const actions = {
  list: (name) => fs.readdirSync("/a/" + name), // expect: path-traversal
};
const writerTo = (folder) => (name) => fs.writeFileSync("/a/" + name, ""); // expect: path-traversal

app.post("/0", async (req, res) => {
  const given = req.body.given;
  Files.getInstance().read(given);
});
app.post("/1", async (req, res) => {
  const given = req.body.given;
  container.get(Files).remove(given);
});
app.post("/2", async (req, res) => {
  const given = req.body.given;
  actions[req.body.action](given);
});
app.post("/3", async (req, res) => {
  const given = req.body.given;
  writerTo("a")(given);
});
