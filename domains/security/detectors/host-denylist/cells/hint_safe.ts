export const placeholder = (url: URL) => url.hostname || "192.168.1.10";
