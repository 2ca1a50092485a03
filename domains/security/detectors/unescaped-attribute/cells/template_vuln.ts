export const image = (token: Token) => `<img alt="${token.text}">`; // expect: unescaped-attribute
