exports.isSize = (text) => /^\d+\.?\d*px$/.test(text); // expect: polynomial-regex
