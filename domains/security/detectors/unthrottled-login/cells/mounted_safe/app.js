app.use("/auth", rateLimit({ limit: 5 }));
app.use("/auth", require("./routes"));
