export function set(root: any, path: string, value: unknown) {
  const keys = path.split(".");
  const last = keys.pop()!;
  const parent = keys.reduce((node, key) => (node[key] ??= {}), root); // expect: deep-assign
  parent[last] = value; // expect: deep-assign
}
