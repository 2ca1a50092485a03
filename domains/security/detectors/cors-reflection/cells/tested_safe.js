app.use(function (req, res, next) {
  if (!ORIGINS.includes(req.headers.origin)) return next();
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin);
  res.setHeader("Access-Control-Allow-Credentials", "true");
  next();
});
