export async function signUp(userId: string, invite: Invite) {
  await prisma.user.update({
    where: { id: userId },
    data: { referredByUserId: invite.createdBy }, // expect: oracle
  });
}
