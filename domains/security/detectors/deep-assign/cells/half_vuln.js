function set(node, keys, last, value) {
  for (const key of keys) {
    if (key === "__proto__") return;
    node = node[key]; // expect: deep-assign
  }
  node[last] = value; // expect: deep-assign
}
