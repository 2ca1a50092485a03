function set(node, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  for (const key of keys) node = node[key];
  node[last] = value; // expect: deep-assign
}

exports.load = function (settings, name, value) {
  set(settings, ["web", "port"].join(name), value);
};
