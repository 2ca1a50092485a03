async function mayEdit(user, page) {
  return page.owner === user.id;
}
export const save = async (user, page) => {
  if (!await mayEdit(user, page)) throw new Error("no"); // expect: unawaited-check
  store(page);
};
export class Pages {
  @Post()
  public async rename(user, page) {
    const allowed = await mayEdit(user, page); // expect: unawaited-check
    return allowed ? store(page) : null;
  }
}
export async function saveAll(user, pages) {
  pages.forEach((page) => {
    if (mayEdit(user, page)) store(page); // expect: unawaited-check
  });
}
