const express = require("express");
const { exec } = require("child_process");

const makeCheck = () => (req, res, next) => {
  if (!/^\w+$/.test(req.query.dir)) return res.sendStatus(400);
  next();
};
const check = makeCheck();
express().get("/", check, (req) => exec("ls " + req.query.dir));
