export async function PUT(request: Request) {
  await db.update(users).set(await request.json()); // expect: mass-assignment
}
