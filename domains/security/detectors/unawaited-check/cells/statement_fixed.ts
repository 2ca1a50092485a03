async function assertOwner(user, page) {
  if (page.owner !== user.id) throw new ForbiddenError();
}
export async function remove(user, page) {
  await assertOwner(user, page); // expect: unawaited-check
  await deletePage(page);
}
