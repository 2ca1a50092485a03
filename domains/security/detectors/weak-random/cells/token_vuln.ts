export function invite(email: string) {
  const token = Math.random().toString(36).slice(2); // expect: weak-random
  return save({ email, token });
}
