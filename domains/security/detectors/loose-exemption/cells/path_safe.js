export function authenticate(req, res, next) {
  if (req.path === "/health" || /^\/public\//.test(req.url)) return next();
  res.sendStatus(401);
}
export const countVisit = (req) => req.url.includes("utm_source");
