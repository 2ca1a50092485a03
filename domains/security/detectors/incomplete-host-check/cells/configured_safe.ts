export const isTrusted = (hostname, trustedDomain) => hostname.endsWith(`.${trustedDomain}`);
export const safeRedirect = (url, baseUrl) => (url.startsWith(baseUrl + "/") ? url : baseUrl);
export const shorten = (url, baseUrl) => (url.startsWith(baseUrl) ? url.slice(baseUrl.length) : url);
