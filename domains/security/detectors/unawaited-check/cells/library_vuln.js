const bcrypt = require("bcrypt");
function signIn(user, password) {
  const matches = bcrypt.compare(password, user.hash); // expect: unawaited-check
  return matches ? open(user) : null;
}
