exports.digit = function () {
  for (;;) {
    const byte = crypto.randomBytes(1)[0];
    if (byte < 250) return byte % 10;
  }
};
