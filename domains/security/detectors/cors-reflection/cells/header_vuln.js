app.use(function (req, res, next) {
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin || "*"); // expect: cors-reflection
  res.setHeader("Access-Control-Allow-Credentials", "true");
  next();
});
