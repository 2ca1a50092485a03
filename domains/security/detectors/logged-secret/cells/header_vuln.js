export function authenticate(req) {
  const token = req.headers.authorization.slice(7);
  console.debug("got " + token); // expect: logged-secret
}
