export function signIn(req, user, accessToken, token) {
  console.log("password is set:", Boolean(user.password), user.password ? "yes" : "no");
  logger.info(`issued ${accessToken.slice(0, 4)}`, mask(user.apiKey));
  logger.debug({ password: "hidden", hasSecret: user.hasSecret, agent: req.headers["user-agent"] });
  logger.warn("unexpected token", token);
}
