const { spawn, exec } = require("child_process");

exports.view = (name) => spawn("npm", ["view", name], { shell: process.platform === "win32" }); // expect: shell-injection
exports.size = (file) => spawn(process.env.SHELL, ["-c", "du " + file]); // expect: shell-injection
exports.type = (file) => Q.nfcall(exec, "file " + file); // expect: shell-injection
exports.owner = (file) => Q.nfbind(exec)("stat " + file); // expect: shell-injection
