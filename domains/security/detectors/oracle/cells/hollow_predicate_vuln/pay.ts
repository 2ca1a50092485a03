import { isSelfDeal } from "./rules";

export async function pay(referrerId: string, refereeId: string) {
  if (isSelfDeal(referrerId, refereeId)) return;
  await prisma.commission.create({ data: { referrerId, refereeId } }); // expect: oracle
}
