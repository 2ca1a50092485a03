import { createHash } from "node:crypto";

export const breachPrefix = (password: string) => createHash("sha1").update(password).digest("hex").slice(0, 5);
