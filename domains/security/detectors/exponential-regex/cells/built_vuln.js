var WORD = "[a-z]+";
var list = "^(?:";
list += WORD;
list += ",?)*$";

exports.isList = function (text) {
  return new RegExp(list).test(text); // expect: exponential-regex
};
exports.isPath = function (text) {
  return new RegExp("^(?:/?".concat(WORD, ")+$")).test(text); // expect: exponential-regex
};
exports.isNumber = function (text) {
  return text.match("^([0-9]+)*$"); // expect: exponential-regex
};
