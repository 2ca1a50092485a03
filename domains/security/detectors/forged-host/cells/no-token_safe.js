app.get("/help/:page", (req, res) => {
  res.redirect(`https://${req.headers.host}/docs/${req.params.page}`);
});
