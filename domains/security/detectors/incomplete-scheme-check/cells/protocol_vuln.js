exports.isSafe = (url) => new URL(url).protocol !== "javascript:"; // expect: incomplete-scheme-check
