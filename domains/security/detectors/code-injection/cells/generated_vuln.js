exports.getter = function (key) {
  return new Function("row", "return row." + key); // expect: code-injection
};
