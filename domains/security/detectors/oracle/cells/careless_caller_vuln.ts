async function pay(referrerId: string, refereeId: string) {
  await createCommission({ referrerId, refereeId }); // expect: oracle
}

export async function onSignUp(a: User, b: User) {
  if (a.id !== b.id) await pay(a.id, b.id);
}

export const onImport = (row: Row) => pay(row.first, row.second);
