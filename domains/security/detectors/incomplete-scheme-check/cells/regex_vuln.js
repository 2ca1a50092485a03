exports.isSafe = (url) => !/^\s*(javascript|vbscript):/i.test(url); // expect: incomplete-scheme-check
