export async function POST(request: Request) {
  const password = await hash((await request.json()).password, 12);
  const user = await db.user.create({ data: { password } });
  return Response.json({ ...user, welcome: true }); // expect: leaked-password
}
