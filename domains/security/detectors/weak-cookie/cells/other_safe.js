exports.theme = (res, theme) => res.cookie("theme", theme);
exports.protect = (res, token) => res.cookie("csrf-token", token, { secure: true });
