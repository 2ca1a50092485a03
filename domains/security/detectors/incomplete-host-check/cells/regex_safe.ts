export const isAllowed = (url: string) => /^https:\/\/api\.example\.com\//.test(url);
