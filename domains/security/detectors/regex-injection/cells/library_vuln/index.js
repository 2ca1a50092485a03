module.exports = (text, mark) => text.replace(new RegExp("^" + mark + "+"), ""); // expect: regex-injection
