exports.literal = (term) => term.replace(/[.*+?]/, "\\$&"); // expect: incomplete-filter
exports.host = (name) => name.replace(".", "\\."); // expect: incomplete-filter
