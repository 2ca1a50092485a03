const { exec } = require("child_process");

async function assertPlain(name) {
  if (!/^\w+$/.test(name)) throw new Error("bad name");
}
app.get("/early", (req) => {
  assertPlain(req.query.dir);
  exec("ls " + req.query.dir); // expect: shell-injection
});
app.get("/waited", async (req) => {
  await assertPlain(req.query.dir);
  exec("ls " + req.query.dir);
});
