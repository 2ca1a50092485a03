const { connect } = require("./client");

connect({ host: "db" }); // expect: insecure-default
