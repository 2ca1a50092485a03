function set(node, keys, last, value) {
  for (const key of keys) {
    if (!countDown(node, key)) node[key] = {};
    node = node[key];
  }
  node[last] = value;
}
