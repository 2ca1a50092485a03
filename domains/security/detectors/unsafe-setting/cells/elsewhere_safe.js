export const features = { nodeIntegration: true, webSecurity: false };
