export const posts = router({
  remove: protectedProcedure.mutation(({ input }) => deletePost(input.id)),
});
