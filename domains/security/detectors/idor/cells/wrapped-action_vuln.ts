import { audited } from "./audit";

export const archive = authedClient.inputSchema(schema).action(
  audited("archive", async ({ ctx, parsedInput }) => {
    await assertTeamAccess(ctx.user.id, parsedInput.teamId); // expect: idor
    return archiveBoard(parsedInput.boardId);
  }),
);
