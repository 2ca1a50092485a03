exports.isSafe = (url) => !/^\s*(javascript|vbscript|data):/i.test(url);
