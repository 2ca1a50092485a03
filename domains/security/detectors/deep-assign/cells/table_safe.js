const REFUSED = { ["__proto__"]: true, constructor: true };

exports.set = function (object, keys, last, value) {
  for (const key of keys) {
    if (REFUSED[key]) return;
    object = object[key];
  }
  object[last] = value;
};

exports.put = function (object, keys, last, value) {
  for (const key of keys) {
    if (key in Object.prototype) return;
    object = object[key];
  }
  object[last] = value;
};
