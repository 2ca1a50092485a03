export const DELETE = withWorkspace(async ({ workspace, params }) => {
  await prisma.invoice.delete({ where: { id: params.id, workspaceId: workspace.id } });
});

export const GET = withWorkspace(async ({ workspace, params }) => {
  const invoice = await getInvoice(workspace.id, params.id);
  return Response.json(await prisma.line.findMany({ where: { invoiceId: params.id, id: params.lineId } }));
});
