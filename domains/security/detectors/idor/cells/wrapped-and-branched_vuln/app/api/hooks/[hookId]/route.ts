const withPermission = (handler) => async (request, context) => {
  const session = await getSession();
  if (!session) return new Response(null, { status: 401 });
  return handler(request, { ...context, session });
};

export const GET = withPermission(async (request, { params, session }) => {
  return Response.json(await prisma.hook.findUnique({ where: { id: params.hookId } })); // expect: idor
});

export const DELETE = withPermission(async (request, { params, session }) => {
  const body = await request.json();
  if (body.scope === "own") {
    await prisma.key.delete({ where: { id: body.keyId } }); // expect: idor
    return Response.json({});
  }
  await prisma.teamKey.delete({ where: { id: body.keyId, teamId: session.teamId } });
  return Response.json({});
});
