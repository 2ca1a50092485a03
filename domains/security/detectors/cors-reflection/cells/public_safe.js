app.use(cors({ origin: true }));
app.use(function (req, res, next) {
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin);
  next();
});
