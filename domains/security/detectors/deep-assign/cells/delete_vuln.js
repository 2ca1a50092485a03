exports.unset = function (object, path) {
  var keys = path.split("."), last = keys.pop();
  keys.forEach(function (key) {
    object = object[key]; // expect: deep-assign
  });
  delete object[last]; // expect: deep-assign
};
