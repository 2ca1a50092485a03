export async function POST(request: Request) {
  const body = await request.json();
  const { email } = inviteSchema.parse(body);
  return Response.json(await invite(email));
}
