exports.older = (age) => knex("users").whereRaw("age > ?", [age]);
exports.find = (id) => prisma.$queryRawUnsafe("select * from users where id = $1", id);
exports.body = (options) => express.raw(options);
exports.run = (text, values) => prisma.$queryRawUnsafe(text, ...values);
