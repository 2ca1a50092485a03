const { PORT = "3000", SESSION_SECRET = "cats" } = process.env; // expect: default-secret
module.exports = { PORT, SESSION_SECRET };
