exports.fileName = (name) => name.replace(/[^\w.]/, ""); // expect: incomplete-filter
exports.argument = (text) => text.replace(/[;&|`$]/, ""); // expect: incomplete-filter
