export const trim = (label) => label.replace(/\s+$/, "");
