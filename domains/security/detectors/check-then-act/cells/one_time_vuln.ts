export async function confirm(token: string) {
  const [row] = await db.select().from(resetTokens).where(eq(resetTokens.token, token));
  if (!row) throw new Error("unknown token");
  await db.delete(resetTokens).where(eq(resetTokens.id, row.id)); // expect: check-then-act
  return row.userId;
}
