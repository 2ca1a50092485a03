app.use(cors({ origin: (sent) => sent, credentials: true })); // expect: cors-reflection
app.use(cors({ origin: (sent, done) => done(null, true), credentials: true })); // expect: cors-reflection
