export async function DELETE(request: Request, { params }: Context) {
  const session = await auth();
  if (!session) return new Response(null, { status: 401 });
  for (const step of steps) {
    if (step.guards) {
      await prisma.invoice.findFirstOrThrow({ where: { id: params.id, ownerId: session.user.id } });
      continue;
    }
    await step.run();
  }
  await prisma.invoice.delete({ where: { id: params.id } });
}
