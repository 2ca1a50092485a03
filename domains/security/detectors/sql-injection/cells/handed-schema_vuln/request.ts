export async function parseQuery(request: Request, schema: any) {
  const sent = Object.fromEntries(new URL(request.url).searchParams);
  return { query: schema.parse(sent), sent };
}
