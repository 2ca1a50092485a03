export const line = (event) => `data: ${JSON.stringify(event)}\n\n`;
