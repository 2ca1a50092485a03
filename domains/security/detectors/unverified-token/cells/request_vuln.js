app.use((req) => {
  req.user = jwtDecode(req.headers.authorization); // expect: unverified-token
  req.claims = JSON.parse(Buffer.from(req.cookies.session.split(".")[1], "base64")); // expect: unverified-token
});
