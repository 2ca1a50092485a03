export async function loadOAuthAttempt(jar: Jar, state: string) {
  let attempt;
  if (jar.stateless) {
    attempt = unseal(jar.get("attempt")); // expect: oauth-state
  } else {
    if (jar.get("state") !== state) throw new Error("state differs");
    attempt = await attempts.get(state);
  }
  return attempt;
}
