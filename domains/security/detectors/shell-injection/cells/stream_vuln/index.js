const { exec } = require("child_process");

exports.shrink = () => through.obj((file) => exec("optipng " + file.path)); // expect: shell-injection
exports.count = () => through(function (file) { exec("wc " + file.path); }); // expect: shell-injection
process.on("message", (job) => exec("convert " + job.file)); // expect: shell-injection
