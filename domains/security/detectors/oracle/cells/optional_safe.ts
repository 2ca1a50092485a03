export async function visit(partnerId?: string, referredByPartnerId?: string) {
  if (partnerId) {
    const same = referredByPartnerId && partnerId === referredByPartnerId;
    if (same) return;
  }
  await prisma.visit.create({ data: { partnerId, referredByPartnerId } });
}
