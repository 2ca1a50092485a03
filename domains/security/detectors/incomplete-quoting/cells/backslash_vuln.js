exports.argument = (text) => '"' + text.replace(/(["$`])/g, "\\$1") + '"'; // expect: incomplete-quoting
