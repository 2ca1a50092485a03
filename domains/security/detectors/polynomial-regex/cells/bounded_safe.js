exports.cookies = (req) => req.headers.cookie.split(/ {0,4};/);
