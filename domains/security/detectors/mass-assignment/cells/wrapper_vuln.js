const change = (id, data) => prisma.user.update({ where: { id }, data });

app.put("/me", (req, res) => change(req.user.id, req.body)); // expect: mass-assignment
app.put("/name", (req, res) => change(req.user.id, { name: req.body.name }));
