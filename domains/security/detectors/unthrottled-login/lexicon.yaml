# Calls that test a guessable secret.
verifiers: >-
  bcrypt*.compare* argon*.verify *compare*Password* *verify*Password* *check*Password* validPassword *valid*Password *password*Match* *match*Password* *correctPassword
  *verify*Otp* *verify*Totp* totp.verify totp.check authenticator.verify authenticator.check
# Modules whose `compare` or `verify` does.
hashers: [bcrypt, bcryptjs, bcrypt-ts, argon2, "@node-rs/bcrypt", "@node-rs/argon2"]
# Routes that sign a user in, and framework hooks that do.
logins: "*login* *logon* *signIn* *signin* *authenticate* authorize token session *otp* *totp* *mfa* *twoFactor*"
hooks: authorize
strategies: LocalStrategy BasicStrategy
# Any of these names, on the way to the secret, counts as a limit.
limits: "*rateLimit* *ratelimit* *limiter* *throttle* *throttler* *brute* *slowDown* *lockout* *lockedUntil *lockUntil *attempt* *captcha* *recaptcha* *turnstile* *arcjet*"
# Words that lead to a limit which is mounted for the whole application.
mounted: [ateLimit, atelimit, rate-limit, imiter, Throttler, slowDown]
