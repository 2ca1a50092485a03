export const resetToken = () => Math.random().toString(36);
export const inviteToken = () => Math.random().toString(16);

export function signIn(res, token: string) {
  res.cookie("session", token);
}

export function requireUser(req, res, next) {
  if (!req.session.user) return res.sendStatus(401);
  next();
}
