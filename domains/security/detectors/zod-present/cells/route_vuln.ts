export async function POST(request: Request) {
  const { email } = (await request.json()) as { email: string }; // expect: zod-present
  return Response.json(await invite(email));
}
