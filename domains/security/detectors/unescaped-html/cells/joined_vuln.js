export async function digest(id) {
  const post = await posts.byId(id);
  return "<h1>New: " + post.title + "</h1>"; // expect: unescaped-html
}
