export const rename = protectedProcedure.input(schema).mutation(({ ctx, input }) =>
  ctx.db.update(notes).set({ title: input.title, editor: ctx.user.id }).where(eq(notes.id, input.noteId)), // expect: idor
);
