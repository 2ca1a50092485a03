const flags = { httpOnly: true, secure: process.env.NODE_ENV === "production" };
exports.signIn = (res, token) => res.cookie("session", token, flags);
exports.renew = (res, token, base) => res.cookie("session", token, { ...base, maxAge: 60 });
