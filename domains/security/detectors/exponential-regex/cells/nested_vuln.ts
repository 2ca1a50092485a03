export const isTitle = (text: string) => /^(\w+\s?)*$/.test(text); // expect: exponential-regex
