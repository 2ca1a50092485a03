exports.fileName = (name) => name.replace(/[^\w.]/g, "");
exports.literal = (term) => term.replace(/[.*+?]/g, "\\$&");
exports.link = (url) => url.replaceAll('"', "%22");
