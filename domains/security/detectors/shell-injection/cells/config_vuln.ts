import { exec } from "node:child_process";

export class Tunnel extends Service {
  open() {
    exec(`ssh ${this.config.host}`); // expect: shell-injection
  }
}
