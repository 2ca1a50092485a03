export const isNumber = (text: string) => /^\d+\.?\d*$/.test(text); // expect: polynomial-regex
