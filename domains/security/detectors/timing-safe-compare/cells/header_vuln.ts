// Checks for the scheduler's calls.

export const isScheduler = (given?: string) => given === process.env.CRON_SECRET;

export function requireKey(req: Request) {
  if (req.headers.get("x-key") !== process.env.API_KEY) throw new Error("forbidden");
}
