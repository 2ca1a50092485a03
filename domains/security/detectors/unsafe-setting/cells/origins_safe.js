export const kit = { csrf: { trustedOrigins: ["https://pay.example.com"] } };
