export const buy = (id: string, price: number) =>
  prisma.$transaction(async (client) => {
    const wallet = await client.wallet.findUnique({ where: { id } });
    if (wallet.balance < price) throw new Error("too little");
    await client.wallet.update({ where: { id }, data: { balance: wallet.balance - price } });
  });
