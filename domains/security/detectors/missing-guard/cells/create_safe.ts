export const feeds = router({
  create: authedProcedure.mutation(({ input }) => addFeed(input)),
  rename: authedProcedure.use(ensureOwnership).mutation(({ input }) => renameFeed(input)),
  remove: authedProcedure.use(ensureOwnership).mutation(({ input }) => removeFeed(input)),
});
