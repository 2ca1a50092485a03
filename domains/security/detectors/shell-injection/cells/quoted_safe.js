const { exec, spawn } = require("child_process");

exports.show = (file) => exec("cat '" + file.replace(/'/g, `'"'"'`) + "'");
exports.size = (file) => exec("du " + sanitizeShellString(file));
exports.view = (name) => spawn("npm", ["view", name], { shell: false });
exports.probe = (host) => spawn("ping", ["-c", "1", host]);
exports.rows = function (table) {
  return this.exec("SELECT * FROM " + table);
};
