const blockedHosts = [/^127\./, /^10\./, /^192\.168\./]; // expect: host-denylist
export const mayFetch = (url) => !blockedHosts.some((range) => range.test(new URL(url).hostname));
