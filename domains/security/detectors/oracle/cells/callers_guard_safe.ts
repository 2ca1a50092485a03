async function pay(referrerId: string, refereeId: string) {
  await createCommission({ referrerId, refereeId });
}

export async function onSignUp(a: User, b: User) {
  if (a.id === b.id) return;
  await pay(a.id, b.id);
}
