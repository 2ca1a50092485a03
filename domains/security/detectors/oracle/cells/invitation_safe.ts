export const invite = (inviterId: string, inviteeId: string) => db.insert(invitations).values({ inviterId, inviteeId });
