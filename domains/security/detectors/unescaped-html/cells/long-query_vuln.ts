export async function head(id: string) {
  const page = await db.selectFrom("pages").selectAll().where("id", "=", id).where("deletedAt", "is", null).executeTakeFirst();
  return `<meta property="og:title" content="${page.title}" />`; // expect: unescaped-html
}
