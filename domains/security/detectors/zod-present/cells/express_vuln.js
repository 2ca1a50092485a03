app.post("/notes", async (req, res) => {
  const title = req.body.title; // expect: zod-present
  res.json(await notes.create({ title, text: req.body.text }));
});
