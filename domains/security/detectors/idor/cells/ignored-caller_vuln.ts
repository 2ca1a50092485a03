import { initTRPC } from "@trpc/server";

const t = initTRPC.create();
const protectedProcedure = t.procedure.use(isAuthed);

async function removeNote(userId: string, noteId: string) {
  await prisma.note.delete({ where: { id: noteId } });
}
async function setColour(given: { userId: string; tagId: string }) {
  const { tagId } = given;
  await prisma.tag.update({ where: { id: tagId }, data: { colour: "red" } });
}
async function removeTag({ userId, tagId }: { userId: string; tagId: string }) {
  await prisma.tag.delete({ where: { id: tagId, userId } });
}

export const router = t.router({
  removeNote: protectedProcedure.input(note).mutation(async ({ ctx, input }) => {
    await removeNote(ctx.user.id, input.noteId); // expect: idor-unscoped
  }),
  colour: protectedProcedure.input(tag).mutation(async ({ ctx, input }) => {
    await setColour({ userId: ctx.user.id, tagId: input.tagId }); // expect: idor-unscoped
  }),
  removeTag: protectedProcedure.input(tag).mutation(async ({ ctx, input }) => {
    await removeTag({ userId: ctx.user.id, tagId: input.tagId });
  }),
});
