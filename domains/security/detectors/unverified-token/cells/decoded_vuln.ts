import jwt from "jsonwebtoken";

export const userOf = (token: string) => jwt.decode(token).sub; // expect: unverified-token
