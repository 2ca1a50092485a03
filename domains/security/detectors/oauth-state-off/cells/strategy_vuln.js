passport.use(new GitHubStrategy({ clientID, clientSecret, callbackURL: "/back" }, verify)); // expect: oauth-state-off
