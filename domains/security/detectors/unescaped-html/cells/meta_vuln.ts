export async function head(slug: string) {
  const page = await pages.bySlug(slug);
  return `<meta name="description" content="${page.description}">`; // expect: unescaped-html
}
