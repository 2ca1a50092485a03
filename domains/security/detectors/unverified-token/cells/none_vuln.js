const { verify } = require("jsonwebtoken");

exports.claims = (token, key) => verify(token, key, { algorithms: ["HS256", "none"] }); // expect: unverified-token
exports.keyless = (token) => verify(token, null); // expect: unverified-token
