export async function refreshToken(attempt: number) {
  if (Math.random() < 0.01) log("refreshing");
  return fetchToken();
}
export const delay = (attempt: number) => 2 ** attempt + Math.random() * 100;
