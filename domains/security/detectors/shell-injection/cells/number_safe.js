const { execSync } = require("child_process");

exports.stop = function (pid) {
  pid = parseInt(pid, 10);
  execSync("kill " + pid);
};
