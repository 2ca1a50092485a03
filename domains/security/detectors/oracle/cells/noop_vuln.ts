export async function reward(referrerId: string, refereeId: string) {
  if (referrerId === refereeId) console.warn("self-referral");
  await creditAccount(referrerId, 500); // expect: oracle
}
