app.get("/tag", (req, res) => {
  const { tag } = req.query;
  if (tag.includes('"')) return res.sendStatus(400);
  res.write(`<a href="${tag}">more</a>`); // expect: xss
  res.write(`<a onclick="show(${tag})">more</a>`); // expect: xss
  res.write(`<a title="more">${tag}</a>`); // expect: xss
});
