import { randomBytes } from "node:crypto";

export function digit() {
  const bytes = randomBytes(1);
  return bytes[0] % 10; // expect: biased-random
}
