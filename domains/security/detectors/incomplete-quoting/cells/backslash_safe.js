exports.quote = (text) => text.replace(/\\/g, "\\\\").replace(/"/g, '\\"');
exports.argument = (text) => text.replace(/(["\\$`])/g, "\\$1");
