export const archive = authedClient.action(async ({ ctx, parsedInput }) => {
  await assertTeamAccess(ctx.user.id, parsedInput.teamId); // expect: idor
  return archiveBoard(parsedInput.boardId);
});
