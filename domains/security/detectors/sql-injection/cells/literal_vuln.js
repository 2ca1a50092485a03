const { literal } = require("sequelize");

app.get("/users", (req) => User.findAll({ order: literal(req.query.order) })); // expect: sql-injection
