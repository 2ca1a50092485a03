export async function buy(card: string, price: number) {
  const account = await db.query("select credit from accounts where credit_card_id = $1", [card]);
  if (account.credit < price) throw new Error("too little");
  await db.query("update accounts set credit = $1 where credit_card_id = $2", [account.credit - price, card]); // expect: check-then-act
}
