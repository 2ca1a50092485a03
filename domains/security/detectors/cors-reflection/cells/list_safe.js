app.use(cors({ origin: ["https://app.example.com"], credentials: true }));
app.use(cors({ origin: (sent, done) => done(null, ORIGINS.has(sent)), credentials: true }));
app.use(cors({ origin: /.*\.example\.com$/, credentials: true }));
