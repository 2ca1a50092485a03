const express = require("express");
const uploads = express.Router();
uploads.use(rateLimit({ limit: 5 }));
express().use("/uploads", uploads);
