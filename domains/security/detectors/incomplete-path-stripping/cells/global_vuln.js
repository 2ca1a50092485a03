exports.clean = (name) => name.replace(/\.\.\//g, ""); // expect: incomplete-path-stripping
