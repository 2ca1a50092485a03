const KNOWN = ["/home", "/billing"];

app.get("/origin", async (req, res) => {
  const next = req.query.next;
  if (new URL(next, ORIGIN).origin !== ORIGIN) return res.sendStatus(400);
  res.redirect(next);
});

app.get("/list", async (req, res) => {
  const next = req.query.next;
  if (!KNOWN.includes(next)) return res.sendStatus(400);
  res.redirect(next);
});

app.get("/slashes", async (req, res) => {
  const next = req.query.next;
  if (!next.startsWith("/") || next.startsWith("//")) return res.sendStatus(400);
  res.redirect(next);
});

app.get("/named", async (req, res) => {
  const next = req.query.next;
  if (!isLocalUrl(next)) return res.sendStatus(400);
  res.redirect(next);
});
