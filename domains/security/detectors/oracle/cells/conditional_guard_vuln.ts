export async function reward(referrerId: string, refereeId: string, strict: boolean) {
  if (strict && referrerId === refereeId) return;
  await creditAccount(referrerId, 500); // expect: oracle
}
