import jwt from "jsonwebtoken";
import session from "express-session";

const KEY = "hunter2"; // expect: default-secret
export const issue = (id: string) => jwt.sign({ id }, KEY);
export const sessions = session({ resave: false, secret: "cats" }); // expect: default-secret
