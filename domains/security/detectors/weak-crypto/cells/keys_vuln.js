const crypto = require("crypto");

exports.pair = () => crypto.generateKeyPairSync("rsa", { modulusLength: 1024 }); // expect: weak-crypto
exports.signer = () => crypto.createSign("RSA-SHA1"); // expect: weak-crypto
exports.legacy = (key) => crypto.createCipher("aes-256-cbc", key); // expect: weak-crypto
