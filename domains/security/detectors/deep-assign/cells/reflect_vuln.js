exports.set = function (object, keys, last, value) {
  for (const key of keys) object = object[key]; // expect: deep-assign
  Reflect.set(object, last, value); // expect: deep-assign
};

exports.define = function (object, keys, last, value) {
  for (const key of keys) object = object[key]; // expect: deep-assign
  Object.defineProperty(object, last, { value }); // expect: deep-assign
};
