export async function DELETE(request: Request, { params }: Context) {
  const session = await auth();
  if (!session) return new Response(null, { status: 401 });
  if (request.headers.has("x-dry-run")) {
    const own = await prisma.invoice.count({ where: { id: params.id, ownerId: session.user.id } });
    return Response.json({ own }, { status: 409 });
  }
  await prisma.invoice.delete({ where: { id: params.id } }); // expect: idor
}
