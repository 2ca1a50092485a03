export const isNumber = (text: string) => /^\d+(\.\d*)?$/.test(text);
