const crypto = require("crypto");

exports.isSigned = (body, given) => given === crypto.createHmac("sha256", key).update(body).digest("hex");
