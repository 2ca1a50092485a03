export function isPrivate(address: string) {
  const { hostname } = new URL(address);
  return hostname === "localhost" || hostname.startsWith("192.168."); // expect: host-denylist
}
