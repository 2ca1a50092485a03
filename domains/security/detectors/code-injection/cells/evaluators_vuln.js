exports.run = (code) => vm.runInNewContext(code); // expect: code-injection
exports.make = (body) => new AsyncFunction("input", body); // expect: code-injection
exports.call = (body) => AsyncFunction(body); // expect: code-injection
exports.apply = (body) => Function.apply(null, ["input", "return " + body]); // expect: code-injection
exports.box = (code) => new (require("vm2").VM)().run(code); // expect: code-injection
exports.load = (code) => require("require-from-string")(code); // expect: code-injection
exports.compile = (code) => new Module()._compile(code, "inline.js"); // expect: code-injection
exports.later = (name) => setTimeout("show('" + name + "')", 10); // expect: code-injection
exports.find = (name) => users.find({ $where: "this.name == '" + name + "'" }); // expect: code-injection
