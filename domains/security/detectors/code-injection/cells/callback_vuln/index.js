exports.parse = (text) => JSON.parse(text, (key, value) => (key === "run" ? eval("(" + value + ")") : value)); // expect: code-injection
exports.fill = (text) => text.replace(/{(\w+)}/g, (all, code) => eval(code)); // expect: code-injection
