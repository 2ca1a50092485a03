import express from "express";
import { admin } from "./admin";
const app = express();
app.use("/admin", requireAdmin, admin);
