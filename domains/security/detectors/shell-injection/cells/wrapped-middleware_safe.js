const { execSync } = require("child_process");
const express = require("express");
const asyncHandler = require("express-async-handler");

const plainFolder = asyncHandler(async (req, res, next) => {
  if (!/^\w+$/.test(req.query.folder)) return res.sendStatus(400);
  next();
});

express().get("/", plainFolder, (req, res) => res.send(execSync("ls " + req.query.folder)));
