const profileSchema = z.object({ name: z.string() });
export async function PUT(request: Request) {
  await db.update(users).set(profileSchema.parse(await request.json()));
}
