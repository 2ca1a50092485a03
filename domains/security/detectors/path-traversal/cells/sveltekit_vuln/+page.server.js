export const load = ({ url }) => fs.readFileSync(ROOT + url.searchParams.get("name")); // expect: path-traversal
