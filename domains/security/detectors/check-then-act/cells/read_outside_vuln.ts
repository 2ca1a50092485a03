export async function reserve(id: string) {
  const { stock } = await getItem(id);
  if (stock < 1) return;
  await db.transaction(async (tx) => {
    await tx.query("update items set stock = stock - 1 where id = $1", [id]); // expect: check-then-act
  });
}
