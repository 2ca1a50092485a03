import { lookup } from "node:dns/promises";
export async function isPrivate(url: string) {
  const { address } = await lookup(new URL(url).hostname);
  return address.startsWith("192.168.");
}
