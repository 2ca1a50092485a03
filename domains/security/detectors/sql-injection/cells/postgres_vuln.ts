import { Pool } from "pg";

const pool = new Pool();

app.get("/books", async (req, res) => {
  await pool.query(`SELECT * FROM "books" WHERE title ILIKE '%${req.query.title}%' AND shelf = 'top' AND owner = ${req.query.ownerId} LIMIT ${req.query.limit}`);
  pool.query("INSERT INTO books (title, note) VALUES ('" + req.body.title + "', 'it''s " + req.body.note + "')", (error) => res.end());
  await prisma.$queryRawUnsafe<Book[]>(`SELECT * FROM books WHERE title = '${req.query.title}' AND id = ${req.query.id}`);
  await sequelize.query(`SELECT * FROM books WHERE title = '${req.query.title}'`);
  // None of these splices a plain value.
  await pool.query(`SELECT * FROM books ORDER BY ${req.query.column}`);
  await pool.query(`SELECT * FROM books WHERE id IN (${req.query.ids})`);
  await pool.query(`SELECT * FROM books WHERE title = ${req.query.expression}`);
  await pool.query(`SELECT * FROM books WHERE added > now() - interval '${req.query.days} days'`);
  await pool.query(`DELETE FROM loans; DELETE FROM books WHERE title = '${req.query.title}'`);
  await pool.query(`SELECT * FROM books WHERE id = $1 AND title = '${req.query.title}'`, [1]);
});
