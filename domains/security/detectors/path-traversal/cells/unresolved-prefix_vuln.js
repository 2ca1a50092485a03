const fs = require("fs/promises");

app.delete("/files", async (req, res) => {
  const file = "/srv/files/" + req.body.name;
  if (!file.startsWith("/srv/files/")) return res.sendStatus(400);
  await fs.unlink(file); // expect: path-traversal
});
