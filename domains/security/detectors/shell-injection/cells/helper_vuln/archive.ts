import { exec } from "node:child_process";
import { promisify } from "node:util";

const run = promisify(exec);

export function archive(job: { folder: string; level: number }) {
  return run(["zip", `-${job.level}`, "-r", "out.zip", job.folder].join(" ")); // expect: shell-injection
}
