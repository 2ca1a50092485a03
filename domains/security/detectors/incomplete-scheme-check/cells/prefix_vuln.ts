export const safeHref = (url: string) => (url.trim().toLowerCase().startsWith("javascript:") ? "#" : url); // expect: incomplete-scheme-check
