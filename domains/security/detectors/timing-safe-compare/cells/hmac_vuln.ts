import { createHmac } from "node:crypto";

export function check(body: string, given: string, key: string) {
  const expected = createHmac("sha256", key).update(body).digest("hex");
  if (given !== expected) throw new Error("forged"); // expect: timing-safe-compare
}
