export const words = (text: string) => text.match(/(\w+\s?)+/);
