import { timingSafeEqual } from "node:crypto";

export const check = (signature: Buffer, expected: Buffer) =>
  signature.length === expected.length && timingSafeEqual(signature, expected);
