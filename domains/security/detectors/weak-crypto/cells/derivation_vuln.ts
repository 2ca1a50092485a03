import crypto from "node:crypto";

export const stretch = (password, salt) => crypto.pbkdf2Sync(password, salt, 1000, 64, "sha512"); // expect: weak-crypto
export const hashPassword = (password) => crypto.scryptSync(password, "salt", 64); // expect: weak-crypto
export const tls = { minVersion: "TLSv1" }; // expect: weak-crypto
