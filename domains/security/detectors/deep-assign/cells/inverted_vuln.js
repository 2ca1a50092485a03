exports.merge = function (target, from) {
  for (const key in from) {
    if (key !== "__proto__" && key !== "constructor") continue;
    if (from[key] instanceof Object) exports.merge(target[key], from[key]); // expect: deep-assign
    else target[key] = from[key]; // expect: deep-assign
  }
};
