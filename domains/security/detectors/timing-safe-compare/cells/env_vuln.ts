import { env } from "./env";

export const isCron = (given: string) => given === env.CRON_KEY; // expect: timing-safe-compare
