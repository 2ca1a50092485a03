exports.put = function (object, keys, last, value) {
  for (const key of keys) {
    if (key in Object.prototype) console.warn(key);
    object = object[key]; // expect: deep-assign
  }
  object[last] = value; // expect: deep-assign
};
