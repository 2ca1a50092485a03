export async function sell(buyer: User, seller: User, amount: number) {
  if (buyer.id !== seller.id) throw new Error("not allowed");
  await prisma.$transaction((tx) => tx.payout.create({ data: { to: seller.id, amount } })); // expect: oracle
}
