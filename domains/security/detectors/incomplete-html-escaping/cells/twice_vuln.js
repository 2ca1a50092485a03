exports.decode = (text) => text.replace(/&amp;/g, "&").replace(/&lt;/g, "<"); // expect: incomplete-html-escaping
