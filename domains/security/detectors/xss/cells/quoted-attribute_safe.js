app.get("/tag", (req, res) => {
  const { tag } = req.query;
  if (tag.includes('"')) return res.sendStatus(400);
  res.send(`<a href="/tags/${tag}" title="${tag}">more</a>`);
});
