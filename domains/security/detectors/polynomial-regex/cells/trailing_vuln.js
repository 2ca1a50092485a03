exports.trim = (text) => text.replace(/\s+$/, ""); // expect: polynomial-regex
