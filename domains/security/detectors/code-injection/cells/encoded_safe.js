exports.getter = function (key) {
  return new Function("row", "return row[" + JSON.stringify(key) + "]");
};
