exports.set = function (cursor, keys, last, value) {
  for (const key of keys) cursor.node = cursor.node[key]; // expect: deep-assign
  cursor.node[last] = value; // expect: deep-assign
};
