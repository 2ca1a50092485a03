import { readFileSync } from "node:fs";

const files = process.argv.slice(2);
const findings = [];
for (const file of files) {
  for (const [index, text] of readFileSync(file, "utf8").split("\n").entries()) {
    if (/^[^/]*\brunLegacyScript\b/.test(text)) {
      findings.push({ level: "warning", message: "runLegacyScript runs its argument as code", file, line: index + 1 });
    }
  }
}
// A file that is missing from `scanned` is reported as not checked.
console.log(JSON.stringify({ status: "ok", findings, coverage: { scanned: files, unresolved: [] } }));
