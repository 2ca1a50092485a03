exports.link = (url) => `<a href="${url.replace(/</g, "&lt;")}">`; // expect: incomplete-html-escaping
