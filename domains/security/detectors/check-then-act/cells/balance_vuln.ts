export async function buy(id: string, price: number) {
  const wallet = await prisma.wallet.findUnique({ where: { id } });
  if (wallet.balance < price) throw new Error("too little");
  await prisma.wallet.update({ where: { id }, data: { balance: { decrement: price } } }); // expect: check-then-act
}
