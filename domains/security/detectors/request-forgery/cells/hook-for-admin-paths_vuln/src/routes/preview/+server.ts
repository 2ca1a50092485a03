export async function GET({ url }) {
  return fetch(url.searchParams.get("address")); // expect: request-forgery
}
