const DENIED = new Set(["__proto__", "constructor", "prototype"]);
const isAllowed = (key) => !DENIED.has(key);

function merge(target, from) {
  for (const key of Object.keys(from).filter(isAllowed)) {
    if (typeof from[key] === "object") merge(target[key], from[key]);
    else target[key] = from[key];
  }
}

function set(node, keys, last, value) {
  if (keys.some((key) => DENIED.has(key))) throw new Error("bad path");
  for (const key of keys) node = node[key];
  node[last] = value;
}
