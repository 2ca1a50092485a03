exports.confirm = (req, user) => user.otp === req.body.code; // expect: timing-safe-compare
exports.reset = (req, invite) => invite.token === req.query.t; // expect: timing-safe-compare
