export function authorize(redirectUri) {
  const state = Math.random().toString(36); // expect: weak-random
  const boundary = "----" + Math.random().toString(16); // expect: weak-random
  const resetToken = Date.now().toString(36); // expect: weak-random
  return { redirectUri, state, boundary, resetToken };
}
