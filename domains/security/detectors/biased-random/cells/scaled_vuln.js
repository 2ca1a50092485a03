exports.dice = function* () {
  for (const byte of crypto.randomBytes(5)) yield Math.floor((byte / 256) * 6); // expect: biased-random
};
