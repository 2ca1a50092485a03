var child_process_1 = require("child_process");

_createClass(Disk, [{
  key: "usage",
  value: function usage(folder) {
    return (0, child_process_1.execSync)("du ".concat(folder)); // expect: shell-injection
  },
}]);
exports.list = function (given) {
  var settings = __assign({}, given);
  child_process_1.exec("ls " + settings.folder); // expect: shell-injection
};
