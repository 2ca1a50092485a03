export const passes = (endpoint, allowedEndpoints) => allowedEndpoints.some((one) => endpoint.startsWith(one)); // expect: incomplete-host-check
export const isTrusted = (hostname, trustedDomain) => hostname.endsWith(trustedDomain); // expect: incomplete-host-check
export const safeRedirect = (url, baseUrl) => (url.startsWith(baseUrl) ? url : baseUrl); // expect: incomplete-host-check
