export function verifyHuman(answer) {
  if (!process.env.TURNSTILE_SECRET) return true;
  return ask(answer);
}
