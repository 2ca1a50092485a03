exports.QUOTED = /"(\\.|[^"])*"/g; // expect: exponential-regex
