const crypto = require("crypto");

exports.isSigned = (body, given) => safeEqual(given, crypto.createHmac("sha256", key).update(body).digest("hex"));

function safeEqual(a, b) {
  if (typeof a !== "string" || typeof b !== "string") return a === b;
  const digest = (text) => crypto.createHash("sha256").update(text, "utf16le").digest();
  return crypto.timingSafeEqual(digest(a), digest(b));
}
