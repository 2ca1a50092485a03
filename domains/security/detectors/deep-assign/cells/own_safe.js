function set(node, keys, last, value) {
  for (const key of keys) {
    if (!Object.hasOwn(node, key)) node[key] = {};
    node = node[key];
  }
  node[last] = value;
}

function index(keys, last, value) {
  let node = Object.create(null);
  for (const key of keys) node = node[key] ??= Object.create(null);
  node[last] = value;
}
