passport.use(new GitHubStrategy({ clientID, clientSecret, callbackURL: "/back", ...shared }, verify));
