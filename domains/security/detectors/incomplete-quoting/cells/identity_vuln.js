exports.quote = (name) => `"${name.replace(/"/g, '\"')}"`; // expect: incomplete-quoting
