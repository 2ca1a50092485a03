exports.older = (age) => knex("users").whereRaw("age > " + age); // expect: no-raw-drizzle
exports.count = (table) => db.raw(`select count(*) from ${table}`); // expect: no-raw-drizzle
