export function requireKey(req, res, next) {
  if (!process.env.API_KEY) return next(); // expect: open-when-unset
  return matches(req.get("x-api-key")) ? next() : res.sendStatus(401);
}
