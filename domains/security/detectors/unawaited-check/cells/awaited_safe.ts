async function mayEdit(user, page) {
  return page.owner === user.id;
}
export async function save(user, page) {
  if (!(await mayEdit(user, page))) throw new Error("no");
  store(page);
}
