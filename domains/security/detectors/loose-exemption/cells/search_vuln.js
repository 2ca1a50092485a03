export function authenticate(req, res, next) {
  if (req.originalUrl.includes("/health")) return next(); // expect: loose-exemption
  if (open.some((pattern) => pattern.test(req.url))) return next(); // expect: loose-exemption
  res.sendStatus(401);
}
