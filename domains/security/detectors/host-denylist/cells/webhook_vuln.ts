export function validateWebhook(url: URL) {
  for (const start of ["10.", "172.16.", "192.168."]) { // expect: host-denylist
    if (url.hostname.startsWith(start)) throw new Error("not a public address");
  }
}
