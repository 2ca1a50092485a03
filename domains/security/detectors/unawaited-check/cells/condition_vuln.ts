async function mayEdit(user, page) {
  return page.owner === user.id;
}
export function save(user, page) {
  if (!mayEdit(user, page)) throw new Error("no"); // expect: unawaited-check
  store(page);
}
