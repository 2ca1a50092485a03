export const client = new OpenAI({ apiKey: process.env.OPENAI_API_KEY || "not-needed" });
export const names = { JWT_SECRET: "JWT_SECRET", encryptionKey: "encryption_key", clientSecret: "Client secret" };
