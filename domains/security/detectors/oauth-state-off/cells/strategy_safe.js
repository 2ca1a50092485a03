passport.use(new GitHubStrategy({ clientID, clientSecret, callbackURL: "/back", state: true }, verify));
