export async function DELETE(request) {
  await canEdit(request);
  await deletePage(await request.json());
}
