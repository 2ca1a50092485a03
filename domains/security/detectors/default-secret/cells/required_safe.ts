import jwt from "jsonwebtoken";

const key = process.env.JWT_SECRET;
if (!key) throw new Error("JWT_SECRET is not set");
export const issue = (id: string) => jwt.sign({ id }, key);
