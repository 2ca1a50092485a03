var cp = require("child_process");

function Scanner(device) {
  this.flags = ["--device", device];
}

Scanner.prototype.scan = function () {
  var self = this;
  return cp.execSync("scanimage " + self.flags.join(" ")); // expect: shell-injection
};

module.exports = Scanner;
