export async function settle(code: Code, referrerId: string, refereeId: string) {
  if (code.ownerUserId === referrerId || referrerId === refereeId) return;
  await db.insert(commissions).values({ userId: referrerId, amount: code.reward }); // expect: oracle
}
