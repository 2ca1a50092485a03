import { execSync } from "node:child_process";
import { command } from "$app/server";
import type { HttpContext } from "@adonisjs/core/http";
import { onCall } from "firebase-functions/v2/https";

export const called = onCall((sent) => execSync(sent.data.line)); // expect: shell-injection
export const remote = command("unchecked", (line) => execSync(line)); // expect: shell-injection
class Lines {
  run({ request }: HttpContext) {
    execSync(request.input("line")); // expect: shell-injection
  }
}
