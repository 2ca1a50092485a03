app.use((req, res) => fetch(new URL(req.url, "https://api.example.com"))); // expect: request-forgery
