const fs = require("fs");
const path = require("path");
const app = require("express")();

// An absolute name has no dots, and resolve drops the folder before it.
app.get("/dots", (req, res) => {
  if (req.query.name.includes("..")) return res.sendStatus(400);
  fs.createReadStream(path.resolve(__dirname, req.query.name)).pipe(res); // expect: path-traversal
});
