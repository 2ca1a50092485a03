exports.escape = (text) => text.replace(/&/g, "&amp;").replaceAll("<", "&lt;").replace(/"/g, "&quot;");
