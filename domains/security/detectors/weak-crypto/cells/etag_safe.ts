import { createHash } from "node:crypto";

export const etag = (body: string) => createHash("md5").update(body).digest("hex");
