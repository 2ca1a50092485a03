export async function settle(input: Input) {
  const { code, referrerId, refereeUserId: joined } = input;
  const selfDeal = code.owner.id === referrerId || code.owner.id === joined;
  if (selfDeal) throw new Error("self-deal");
  if (referrerId !== joined) {
    await tx.payout.create({ data: { referrerId, amount: 5 } });
  }
}

export async function distinct(ownerId: string, referrerId: string, refereeId: string) {
  if (new Set([ownerId, referrerId, refereeId]).size < 3) return;
  await createCommission(ownerId, referrerId, refereeId);
}
