import { assertDistinct, isSelfDeal, review } from "./rules";

export async function refer(referrerId: string, refereeId: string) {
  if (isSelfDeal({ first: referrerId, second: refereeId })) return;
  await createCommission({ referrerId, refereeId });
}

export async function buy(order: Order) {
  assertDistinct(order);
  await transferFunds(order.buyerId, order.sellerId, order.total);
}

export async function send(payerId: string, payeeId: string) {
  const verdict = review(payerId, payeeId);
  if (!verdict.ok) return verdict;
  await db.insert(transfers).values({ payerId, payeeId });
}
