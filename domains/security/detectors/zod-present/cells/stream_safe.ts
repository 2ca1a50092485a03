export const POST = (request: Request) => fetch(UPSTREAM, { method: "POST", body: request.body });
export async function readBody(request: Request) {
  return await request.json();
}
export async function load() {
  const request = await fetch(UPSTREAM);
  return request.json();
}
