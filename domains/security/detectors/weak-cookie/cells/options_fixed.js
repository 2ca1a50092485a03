export function signIn(res, token) {
  res.cookie("session", token, { httpOnly: true, secure: true });
  res.cookie("auth", token, { secure: true, maxAge: 1000, httpOnly: true });
  res.cookie("jwt", token, {
    httpOnly: true,
    secure: true,
    path: "/",
  });
  res.cookie("token", token, { httpOnly: false });
}
