export function signIn(res, token) {
  res.cookie("session", token);
  res.cookie("auth", token, { maxAge: 1000, httpOnly: true });
  res.cookie("jwt", token, {
    path: "/",
  });
  res.cookie("token", token, { httpOnly: false });
}
