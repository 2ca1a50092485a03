exports.source = (value) => JSON.stringify(value).replace(/'/g, "\\'");
