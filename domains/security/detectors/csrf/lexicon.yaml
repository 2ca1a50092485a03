# Packages that make a cookie the proof of who is asking.
sessions: [express-session, cookie-session, client-sessions, cookie-parser, koa-session, koa-generic-session, "@fastify/session", "@fastify/secure-session"]
# Names of middleware and calls that stop a forged request.
protections: "*csrf* *xsrf* *csurf* *checkOrigin* *verifyOrigin* *sameOrigin*"
# A value is a token against forgery where one of its words starts so.
tokens: csrf xsrf anticsrf
# With one of these words anywhere in its code, an application is taken to have a defence.
defences: [csrf, Csrf, CSRF, xsrf, XSRF, csurf, lusca, sameSite, SameSite, sec-fetch-site, Sec-Fetch-Site]
# The members of a request that a cookie fills.
cookies: session cookies signedCookies isAuthenticated
# With one of these words in its code, an application is taken to keep a session in a cookie.
setters: [httpOnly, HttpOnly]

# Paths that other servers call, with no cookie.
hooks: "*hook* *webhook*"
