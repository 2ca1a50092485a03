export async function topUp(id: string, amount: number) {
  const wallet = await prisma.wallet.findUnique({ where: { id } });
  if (!wallet) return;
  await prisma.wallet.update({ where: { id }, data: { balance: { increment: amount } } });
}
