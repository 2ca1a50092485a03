export const agent = new https.Agent({ ca: authority, rejectUnauthorized: true });
