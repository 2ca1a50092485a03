passport.use(new GitHubStrategy({ clientID, clientSecret, callbackURL: "/back", state: false }, verify)); // expect: oauth-state-off
