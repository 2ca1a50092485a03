export const isTrusted = (url: URL) => url.hostname.endsWith("example.com"); // expect: incomplete-host-check
export const isAllowed = (origin: string) => origin.startsWith("https://example.com"); // expect: incomplete-host-check
