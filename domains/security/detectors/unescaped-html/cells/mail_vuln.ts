export async function invite(id: string) {
  const team = await teams.byId(id);
  await mail.send({ html: `<p>You are invited to ${team.name}.</p>` }); // expect: unescaped-html
}
app.post("/contact", (req, res) => mail.send({ html: `<p>From ${req.body.sender}</p>` })); // expect: unescaped-html
