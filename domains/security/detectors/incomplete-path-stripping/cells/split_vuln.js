exports.clean = (name) => name.split("../").join(""); // expect: incomplete-path-stripping
