export const isSafe = (url: string) => ["https:", "mailto:"].includes(new URL(url).protocol);
