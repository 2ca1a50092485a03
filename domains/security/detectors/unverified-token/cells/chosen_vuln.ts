import jwt from "jsonwebtoken";

export const check = (token, key, header) => jwt.verify(token, key, { algorithms: [header.alg] }); // expect: unverified-token
export const google = (client, idToken) => client.verifyIdToken({ idToken }); // expect: unverified-token
export const renew = (req, key) => jwt.sign({ role: req.body.role }, key); // expect: unverified-token
