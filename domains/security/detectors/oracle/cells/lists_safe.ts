export async function settle(ownerId: string, referrerId: string, refereeId: string) {
  if ([referrerId, refereeId].some((id) => id === ownerId)) return;
  for (const [a, b] of [[referrerId, refereeId]]) {
    if (a === b) return;
  }
  await createCommission({ ownerId, referrerId, refereeId });
}
