const REFUSED = { ["__proto__"]: true, constructor: true };

exports.set = function (object, keys, last, value) {
  for (const key of keys) {
    if (!REFUSED[key]) return;
    object = object[key]; // expect: deep-assign
  }
  object[last] = value; // expect: deep-assign
};
