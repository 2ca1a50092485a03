export function requireAuth(req, res, next) {
  if (req.originalUrl.startsWith("/public/")) return next();
  res.sendStatus(401);
}
