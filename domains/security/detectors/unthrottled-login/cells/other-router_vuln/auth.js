const bcrypt = require("bcrypt");

module.exports = CredentialsProvider({
  async authorize(credentials) { // expect: unthrottled-login
    return (await bcrypt.compare(credentials.password, hash)) ? user : null;
  },
});
