export async function POST(request: Request) {
  const password = await hash((await request.json()).password, 12);
  return Response.json(await db.user.create({ data: { password }, select: { id: true } }));
}
