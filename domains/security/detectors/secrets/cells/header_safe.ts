export const isKey = (text: string) => text.startsWith("-----BEGIN PRIVATE KEY-----");
export const hint = "-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----";
