exports.start = (name) => name.replace(/^[^a-z]+/, "");
exports.word = (text) => text.replace(/\W.*/, "");
exports.decimal = (text) => text.replace(".", ",");
