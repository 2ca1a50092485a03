app.use(cors()); // expect: cors-reflection
app.listen(4000, "127.0.0.1");
