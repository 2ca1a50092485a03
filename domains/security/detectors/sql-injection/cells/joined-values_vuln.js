app.get("/books", (req, res) => {
  const order = `${COLUMNS[req.query.by]} ${req.query.direction}`;

  return knex("books").orderByRaw(order); // expect: sql-injection
});
