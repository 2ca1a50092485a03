exports.signOut = (res) => res.cookie("session", "", { maxAge: 0 });
