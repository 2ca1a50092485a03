export const archive = authedClient.action(async ({ ctx, parsedInput }) => {
  const teamId = await getTeamOfBoard(parsedInput.boardId);
  await assertTeamAccess(ctx.user.id, teamId);
  return archiveBoard(parsedInput.boardId);
});
