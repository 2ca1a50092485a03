#!/bin/sh
# Draws docs/report.png, from a small application whose bugs are made up.
# Run it at the repository's root, after `make build node_modules`, with chromium on PATH.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$PWD
cp -R docs/testdata/shop "$scratch/"
(cd "$scratch/shop" && git init -q && { "$root/bin/prevent" check --all --format html > ../report.html || test $? = 1; })
node --input-type=module - "$(command -v chromium)" "$scratch/report.html" <<'SCRIPT'
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage({ viewport: { width: 1200, height: 993 } });
await page.goto(`file://${process.argv[3]}`);
await page.locator(".finding summary").first().click();
await page.locator(".flow").waitFor();
await page.screenshot({ path: "docs/report.png" });
await browser.close();
SCRIPT
