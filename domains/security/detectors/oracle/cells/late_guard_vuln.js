async function reward({ referrerId, refereeId }) {
  await createCommission({ referrerId, refereeId }); // expect: oracle
  if (referrerId === refereeId) throw new Error("self-referral");
}
