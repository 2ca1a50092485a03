const express = require("express");
const app = express();

async function getFilm(filmId) {
  return await catalogue.get(`/films/${filmId}`);
}
app.get("/films/:filmId", requireAuth, async (req, res) => {
  res.json(await getFilm(req.params.filmId));
});
app.delete("/members/:memberId", requireAuth, requireAdministrator, async (req, res) => {
  res.json(await Member.deleteOne({ _id: req.params.memberId }));
});
