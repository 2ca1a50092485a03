app.post("/login", async (req, res) => {
  const form = await parseForm(req);
  res.redirect(form.value.redirectTo); // expect: open-redirect
});
