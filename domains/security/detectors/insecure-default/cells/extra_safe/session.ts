export function openSession(user, options = {}) {
  if (options.requireMfa) challenge(user);
}
