// Checks for the scheduler's calls.

import { createHash, timingSafeEqual } from "node:crypto";
export const isScheduler = (given?: string) => safeEqual(given, process.env.CRON_SECRET);

export function requireKey(req: Request) {
  if (!safeEqual(req.headers.get("x-key"), process.env.API_KEY)) throw new Error("forbidden");
}

function safeEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== "string" || typeof b !== "string") return a === b;
  const digest = (text: string) => createHash("sha256").update(text, "utf16le").digest();
  return timingSafeEqual(digest(a), digest(b));
}
