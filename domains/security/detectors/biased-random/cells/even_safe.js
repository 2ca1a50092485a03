const HEX = "0123456789abcdef";
exports.hex = () => HEX[crypto.randomBytes(1)[0] % HEX.length];
exports.small = () => crypto.randomBytes(1)[0] % 32;
