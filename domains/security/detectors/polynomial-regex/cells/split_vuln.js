const SEPARATOR = /\s*;\s*/; // expect: polynomial-regex
exports.cookies = (req) => req.headers.cookie.split(SEPARATOR);
