const label = "[a-z0-9]+-?";
export const host = new RegExp(`^(?:${label})+$`, "i"); // expect: exponential-regex
