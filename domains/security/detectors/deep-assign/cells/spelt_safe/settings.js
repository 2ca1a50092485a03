const DEFAULTS = { "mail.port": 25, "mail.host": "localhost" };

function set(node, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  for (const key of keys) node = node[key];
  node[last] = value;
}

exports.load = function (settings, port) {
  for (const [path, value] of Object.entries(DEFAULTS)) set(settings, path, value);
  set(settings, "web.port", port);
};

exports.place = function (tree, steps, last, value) {
  for (const step of steps) tree = tree[Number(step)];
  tree[last] = value;
};
