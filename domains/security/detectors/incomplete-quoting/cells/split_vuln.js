exports.quote = (text) => '"' + text.split('"').join('\\"') + '"'; // expect: incomplete-quoting
