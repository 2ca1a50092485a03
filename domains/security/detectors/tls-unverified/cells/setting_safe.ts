export const agent = (options) => new https.Agent({ rejectUnauthorized: !options.insecure });
