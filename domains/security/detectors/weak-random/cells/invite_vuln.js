export function invite(email) {
  const token = Math.random().toString(36).slice(2) + Math.random().toString(36).slice(2);
  return { email, token, delay: Math.random() * 100 };
}
