import express from "express";
export const admin = express.Router();
admin.delete("/users/:id", async (req, res) => res.json(await deleteUser(req.params.id))); // expect: guard-removed
