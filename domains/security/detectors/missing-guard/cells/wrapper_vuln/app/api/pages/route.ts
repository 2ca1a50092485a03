export const GET = withSession(async () => Response.json(await listKeys()));

export async function DELETE(request: Request) { // expect: missing-guard
  await deleteKey(await request.json());
}
