exports.escape = (text) => text.replace("<", "&lt;"); // expect: incomplete-html-escaping
exports.strip = (text) => text.replace(/[<>]/, ""); // expect: incomplete-html-escaping
