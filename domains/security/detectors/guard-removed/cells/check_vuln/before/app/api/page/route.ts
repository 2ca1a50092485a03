export async function DELETE(request) {
  if (!(await canEdit(request))) return new Response(null, { status: 403 });
  await deletePage(await request.json());
}
