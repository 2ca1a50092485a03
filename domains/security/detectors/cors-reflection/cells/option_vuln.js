app.use(cors({ origin: true, credentials: true })); // expect: cors-reflection
app.use(cors({ origin: /.*/, credentials: true })); // expect: cors-reflection
