export async function POST(request: Request) {
  if (!(await canEdit(request))) return forbidden();
  await savePage(await request.json());
}

export async function DELETE(request: Request) { // expect: missing-guard
  await canEdit(request);
  await deletePage(await request.json());
}
