const execa = require("execa");

module.exports = (remote) => execa("git", ["ls-remote", "--tags", remote]); // expect: argument-injection
