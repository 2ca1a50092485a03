app.use(session({ secret, cookie: { secure: true, httpOnly: false } })); // expect: weak-cookie
