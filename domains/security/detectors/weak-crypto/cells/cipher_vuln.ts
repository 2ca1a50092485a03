import { createCipheriv } from "node:crypto";

const ALGORITHM = "aes-128-ecb";
export const blocks = (key: Buffer) => createCipheriv(ALGORITHM, key, null); // expect: weak-crypto
export const fixed = (key: Buffer) => createCipheriv("aes-256-gcm", key, Buffer.alloc(12)); // expect: weak-crypto
