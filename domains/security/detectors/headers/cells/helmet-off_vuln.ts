import express from "express";
import protect from "helmet";

export const app = express();
app.use(protect({ hsts: false }));
app.use((_, res, next) => {
  res.setHeader("Permissions-Policy", "camera=()");
  next();
});
