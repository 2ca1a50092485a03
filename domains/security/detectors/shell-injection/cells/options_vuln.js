const { exec } = require("child_process");

Repository.prototype.push = function () {
  exec("git push " + this.options.remote); // expect: shell-injection
};
Repository.prototype.add = function (files) {
  exec("git add " + Array.prototype.slice.call(files).join(" ")); // expect: shell-injection
};
grunt.registerMultiTask("pack", function () {
  exec("tar cf out.tar " + this.options({}).folder); // expect: shell-injection
});
exec("echo " + require("@actions/github").context.payload.issue.title); // expect: shell-injection
