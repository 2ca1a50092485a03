interface Referral {
  ownerId: string;
  referrerId: string;
  refereeId: string;
}

export async function settle(referral: Referral) {
  if (referral.ownerId === referral.referrerId) return;
  await grantBonus(referral); // expect: oracle
}
