import { readFile } from "node:fs/promises";
import express from "express";
import { findOrders } from "../lib/orders";
import { requireUser } from "../lib/session";

const app = express();

app.get("/orders", requireUser, async (req, res) => {
  res.json(await findOrders(req.query.city));
});

app.get("/invoices", requireUser, async (req, res) => {
  res.type("pdf").end(await readFile(`invoices/${req.query.name}`));
});

app.get("/manuals", async (req, res) => {
  res.type("pdf").end(await readFile(`manuals/${req.query.name}`));
});

app.get("/search", (req, res) => res.send(`<p>Nothing found for ${req.query.term}</p>`));
app.get("/leave", (req, res) => res.redirect(req.query.next));
