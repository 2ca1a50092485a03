const { execSync } = require("child_process");

class Lines extends Controller {
  run() {
    const { ctx } = this;
    execSync(ctx.query.line); // expect: shell-injection
  }
}
