export const signing = process.env.JWT_SECRET || "change-me"; // expect: default-secret
export const refresh = process.env.REFRESH_SECRET ?? process.env.JWT_SECRET ?? "refresh"; // expect: default-secret
export const cipher = config.get("ENCRYPTION_KEY", "0123"); // expect: default-secret
