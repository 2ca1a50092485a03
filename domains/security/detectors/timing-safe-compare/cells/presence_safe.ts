export const missing = (secret?: string) => secret === undefined || secret === "" || typeof secret !== "string";
export const sameToken = (token: Token, other: Token) => token === other;
