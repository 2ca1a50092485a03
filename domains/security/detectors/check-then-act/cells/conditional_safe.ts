export async function buy(id: string, price: number) {
  const wallet = await prisma.wallet.findUnique({ where: { id } });
  if (wallet.balance < price) throw new Error("too little");
  const { count } = await prisma.wallet.updateMany({ where: { id, balance: { gte: price } }, data: { balance: { decrement: price } } });
  if (count === 0) throw new Error("too little");
}
