exports.plain = (html) => html.replace(/<[^>]+>/, ""); // expect: incomplete-html-escaping
