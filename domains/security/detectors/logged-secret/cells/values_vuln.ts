export function signIn(req, user, accessToken) {
  console.log("signing in", user.name, user.password); // expect: logged-secret
  logger.info(`issued ${accessToken}`); // expect: logged-secret
  logger.debug({ key: user.apiKey }, "found"); // expect: logged-secret
  logger.debug("headers", JSON.stringify(req.headers)); // expect: logged-secret
}
