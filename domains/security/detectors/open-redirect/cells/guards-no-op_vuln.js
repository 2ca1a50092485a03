const KNOWN = ["/home", "/billing"];

app.get("/origin", async (req, res) => {
  const next = req.query.next;
  if (new URL(next, ORIGIN).origin !== ORIGIN) console.warn("rejected");
  res.redirect(next); // expect: open-redirect
});

app.get("/list", async (req, res) => {
  const next = req.query.next;
  if (!KNOWN.includes(next)) console.warn("rejected");
  res.redirect(next); // expect: open-redirect
});

app.get("/slashes", async (req, res) => {
  const next = req.query.next;
  if (!next.startsWith("/") || next.startsWith("//")) console.warn("rejected");
  res.redirect(next); // expect: open-redirect
});

app.get("/named", async (req, res) => {
  const next = req.query.next;
  if (!isLocalUrl(next)) console.warn("rejected");
  res.redirect(next); // expect: open-redirect
});
