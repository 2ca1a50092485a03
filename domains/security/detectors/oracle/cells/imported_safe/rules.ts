const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export function isSelfDeal(parties: { first: string; second: string }) {
  if (!parties.first) return false;
  return same(parties.first, parties.second);
}

export function assertDistinct({ buyerId, sellerId }: Order) {
  if (buyerId === sellerId) throw new Error("own listing");
}

export function review(payerId: string, payeeId: string) {
  if (payerId === payeeId) return { ok: false, reason: "self" };
  return { ok: true };
}
