// Times `prevent lsp` on edits of one file, beside `prevent check` of that file, and follows its memory. Linux only.
// Usage, in the repository to measure: node bench-editor.mjs PREVENT FILE [EDITS]
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import rpc from "vscode-jsonrpc/node.js";

const [program, file, edits = "200"] = process.argv.slice(2);
const timed = 200;
const text = readFileSync(file, "utf8");
const uri = pathToFileURL(file).href;

const server = spawn(program, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = rpc.createMessageConnection(server.stdout, server.stdin);
let answered = () => {};
let version = 0;
connection.onNotification("textDocument/publishDiagnostics", (message) => {
  if (message.uri === uri && message.version === version) answered();
});
connection.listen();
await connection.sendRequest("initialize", { capabilities: {} });

const edit = () =>
  new Promise((resolve) => {
    answered = () => resolve(undefined);
    const changed = `${text}\nexport const typed${++version} = ${version};\n`;
    connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text: changed }] });
  });

/** @param {() => unknown} work */
async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

// The two take turns, so that both meet the same load.
const times = { edit: /** @type {number[]} */ ([]), check: /** @type {number[]} */ ([]) };
for (let i = 0; i < timed; i++) {
  times.edit.push(await time(edit));
  times.check.push(await time(() => spawnSync(program, ["check", file])));
}
for (const [name, all] of Object.entries(times)) {
  all.sort((a, b) => a - b);
  console.log(`${name}: median ${all[timed * 0.5].toFixed(0)} ms, 95th percentile ${all[timed * 0.95].toFixed(0)} ms`);
}
while (version < Number(edits)) {
  await edit();
  if (version % 500 === 0) console.log(version, readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS.*/)?.[0]);
}
await connection.sendRequest("shutdown");
await connection.sendNotification("exit");
