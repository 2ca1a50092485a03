const { execSync } = require("child_process");
const { z } = require("zod");

const oneOf = (...schemas) => z.union(schemas);

app.post("/ping", (req, res) => {
  const host = oneOf(z.number(), z.string()).parse(req.body.host);
  res.json(execSync("ping " + host)); // expect: shell-injection
});
