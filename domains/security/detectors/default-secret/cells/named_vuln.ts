import jwt from "jsonwebtoken";

let code = "tulip-garden-9"; // expect: default-secret
export const configure = (given) => { code = given; };
export const issue = (claims) => jwt.sign(claims, code);

export const settings = { sessionSecret: "keyboard-cat" }; // expect: default-secret
export const isOwner = (req) => req.body.password === "open-sesame"; // expect: default-secret
