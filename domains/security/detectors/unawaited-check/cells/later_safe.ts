async function mayEdit(user, page) {
  return page.owner === user.id;
}
export async function save(user, page) {
  const pending = mayEdit(user, page);
  if (pending && (await pending)) store(page);
}
