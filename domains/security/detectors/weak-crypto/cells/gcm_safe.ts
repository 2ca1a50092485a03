import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

export const seal = (key: Buffer) => createCipheriv("aes-256-gcm", key, randomBytes(12));
export const openOld = (key: Buffer, iv: Buffer) => createDecipheriv("des-ede3-cbc", key, iv);
