function locate(object, keys) {
  for (const key of keys.slice(0, -1)) object = object[key]; // expect: deep-assign
  return { parent: object, last: keys.at(-1) };
}

exports.set = function (object, keys, value) {
  const { parent, last } = locate(object, keys);
  parent[last] = value; // expect: deep-assign
};
