export const posts = router({
  remove: publicProcedure.mutation(({ input }) => deletePost(input.id)),
});
