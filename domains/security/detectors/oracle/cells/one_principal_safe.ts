export async function track(userId: string, referrer: string) {
  await prisma.commission.create({ data: { userId, amount: 5, source: new URL(referrer).host } });
}

export async function redeem(code: Code, refereeId: string) {
  const referrerId = code.ownerId;
  if (code.ownerId === refereeId) return;
  await creditAccount(referrerId, 500);
}
