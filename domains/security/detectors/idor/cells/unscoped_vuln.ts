export async function DELETE(request: Request, { params }: Context) {
  const session = await auth();
  if (!session) return new Response(null, { status: 401 });
  await prisma.invoice.delete({ where: { id: params.id } }); // expect: idor
}
