export const user = { name: "Sample", token: Math.random().toString(36) };
