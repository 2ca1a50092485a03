const express = require("express");
const app = express();
app.use(requireAuth);

app.post("/cards", async (req, res) => {
  await Promise.all(req.body.ids.map((id) => db.card.delete({ where: { id } }))); // expect: idor
});
app.get("/orders", async (req, res) => {
  res.json(await db.order.findMany({ where: { userId: req.query.userId ?? req.user.id } })); // expect: idor
});
app.delete("/domains/:name", async (req, res) => {
  await db.domain.delete({ where: { name: req.params.name } }); // expect: idor
});
app.delete("/tags/:name", async (req, res) => {
  await db.tag.deleteMany({ where: { name: req.params.name, userId: req.user.id } });
});
