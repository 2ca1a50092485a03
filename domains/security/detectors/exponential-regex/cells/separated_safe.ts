export const isTitle = (text: string) => /^\w+(\s\w+)*$/.test(text);
