#!/usr/bin/env node
// @ts-check
// Runs this platform's binary of the program that this file is named after.
"use strict";

const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");

const program = path.basename(__filename, ".js");
const platform = `${process.platform}-${process.arch}`;
const binary = path.join(__dirname, "..", "native", platform, process.platform === "win32" ? `${program}.exe` : program);

/**
 * Exits with "could not judge". A guard that cannot start lets the agent's
 * command run, as it does when it fails in any other way.
 * @param {string} reason
 * @returns {never}
 */
function giveUp(reason) {
  console.error(`${program}: ${reason}`);
  process.exit(process.argv[2] === "guard" ? 0 : 2);
}

if (!existsSync(binary)) {
  giveUp(`this package has no binary for ${platform}; build one from source with \`make install\``);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
/** @type {NodeJS.Signals[]} */
const passedOn = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of passedOn) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => giveUp(error.message));
child.on("exit", (code, signal) => (code === null ? giveUp(`ended by ${signal}`) : process.exit(code)));
