exports.link = (title) => '<a title="' + title.replace(/</g, "&lt;") + '">'; // expect: incomplete-html-escaping
