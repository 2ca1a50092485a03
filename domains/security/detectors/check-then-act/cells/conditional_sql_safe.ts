export async function buy(id: string, price: number) {
  const account = await db.query("select credit from accounts where id = $1", [id]);
  if (account.credit < price) throw new Error("too little");
  await db.query("update accounts set credit = credit - $1 where id = $2 and accounts.credit>=$1", [price, id]);
}
