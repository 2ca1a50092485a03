function put(object, key, value) {
  object[key] = value; // expect: deep-assign
}
const child = (object, key) => object[key]; // expect: deep-assign

exports.set = function (node, keys, value) {
  while (keys.length > 1) node = child(node, keys.shift());
  put(node, keys[0], value);
};
