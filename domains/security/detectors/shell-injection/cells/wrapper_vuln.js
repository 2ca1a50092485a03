exports.up = function (device) {
  return this.exec("ifconfig " + device + " up"); // expect: shell-injection
};
exports.install = (name) => sudo.exec("apt-get install " + name); // expect: shell-injection
exports.list = (folder) => execCmd("ls " + folder); // expect: shell-injection
exports.each = (hosts) => async.eachLimit(hosts, 2, (host) => exec("ping " + host)); // expect: shell-injection
