export const isTrusted = (url: URL) => url.hostname === "example.com" || url.hostname.endsWith(".example.com");
export const isAllowed = (url: string) => url.startsWith("https://example.com/");
