const SET = "abcdefghjkmnpqrstuvwxyz23456789";

module.exports = function (length) {
  let out = "";
  while (length--) out += SET.charAt(Math.floor(Math.random() * SET.length)); // expect: weak-random
  return out;
};
