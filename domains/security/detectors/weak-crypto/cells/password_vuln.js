const crypto = require("crypto");

exports.store = (user, salt) => crypto.createHash("sha256").update(salt + user.password).digest("hex"); // expect: weak-crypto
