const path = require("path");

exports.isInside = (root, file) => !path.relative(root, file).startsWith("..");
