app.use(verifySession, (req) => log(jwtDecode(req.headers.authorization)));
