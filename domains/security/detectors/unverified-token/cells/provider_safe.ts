import jwt from "jsonwebtoken";

export const oidcProfile = (tokens) => jwt.decode(tokens.id_token);
export const google = (client, idToken, audience) => client.verifyIdToken({ idToken, audience });
export const renew = (req, key) => jwt.sign({ role: req.user.role }, key);
