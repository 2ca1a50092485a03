// Drives the pages that cmd/prevent/testdata/tools/page.txtar writes into the current folder, in the chromium on PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim() });
after(() => browser.close());

/**
 * Opens a page for a test, which fails on any error, dialog or request of the page's.
 * @param {string} file
 * @param {(page: import("playwright-core").Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function onPage(file, steps, options) {
  const page = await browser.newPage(options);
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  await steps(page);
  assert.deepEqual(faults, []);
  await page.close();
}

/** @param {import("playwright-core").Page} page */
const places = (page) => page.locator(".finding .what code").allTextContents();

const oddFile = "web/<img src=x onerror=alert(1)>.ts";

test("filters narrow the list, and survive a reload", () =>
  onPage("report.html", async (page) => {
    assert.deepEqual(await places(page), ["api/ping.ts:4", "tools/waived.ts:1", `${oddFile}:1`]);
    await page.locator("#owner").selectOption("@acme/web");
    assert.deepEqual(await places(page), [`${oddFile}:1`]);
    await page.reload();
    assert.deepEqual(await places(page), [`${oddFile}:1`]);
    await page.locator("#owner").selectOption("");
    await page.locator(".tile.critical").click();
    assert.deepEqual(await places(page), ["api/ping.ts:4"]);
  }));

test("findings can be grouped", () =>
  onPage("report.html", async (page) => {
    await page.locator("#group").selectOption("folder");
    assert.deepEqual(await page.locator(".group > summary strong").allTextContents(), ["api", "tools", "web"]);
    await page.locator(".group > summary").last().click();
    await page.locator(".finding").waitFor();
    assert.deepEqual(await places(page), [`${oddFile}:1`]);
  }));

test("the keyboard alone finds a flow and opens it, with the code of each step", () =>
  onPage("report.html", async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("shell");
    assert.deepEqual(await places(page), ["api/ping.ts:4"]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("j");
    await page.keyboard.press("Enter");
    const steps = page.locator(".flow > li");
    assert.match(await steps.first().innerText(), /api\/server\.ts:5.*ping\(req\.query\.host\)/s);
    assert.match(await steps.last().locator("mark").innerText(), /ping -c 1/);
  }));

test("markup in a file's name, a line of code and a reason stays text", () =>
  onPage("report.html", async (page) => {
    await page.locator(".finding summary").last().click();
    assert.match(await page.locator("pre").innerText(), /<\/script><script>alert\(2\)<\/script><!-- \{\{script\}\}/);
    assert.equal(await page.locator("img, main script").count(), 0);
    await page.getByRole("button", { name: "Waivers 1", exact: true }).click();
    assert.match(await page.locator("tbody").innerText(), /idle.*<b>gone<\/b>/s);
  }));

test("routes show their guards, and gaps their causes", () =>
  onPage("report.html", async (page) => {
    await page.getByRole("button", { name: "Routes" }).click();
    assert.match(await page.locator("tbody").innerText(), /GET \/ping\s+none, perhaps on purpose/);
    await page.getByRole("button", { name: "Not checked" }).click();
    await page.locator("summary").last().click();
    assert.equal(await page.locator(".file:visible").innerText(), "broken.ts");
  }));

test("dark mode has light text on a dark page", () =>
  onPage(
    "report.html",
    async (page) => {
      const [text, background] = await page.evaluate(() => {
        const { color, backgroundColor } = getComputedStyle(document.body);
        return [color, backgroundColor].map((rgb) => Number(rgb.match(/\d+/)));
      });
      assert.ok(text > 200 && background < 50);
    },
    { colorScheme: "dark" },
  ));

test("of 10,000 findings, only those in view are built, and all can be searched", () =>
  onPage("large.html", async (page) => {
    assert.match(await page.getByRole("status").innerText(), /^10,000 of 10,000/);
    assert.equal(await page.locator(".finding").count(), 100);
    await page.getByRole("button", { name: "Show more" }).click();
    assert.equal(await page.locator(".finding").count(), 200);
    await page.locator("#search").fill("j.txt:1000");
    assert.deepEqual(await places(page), ["many/j.txt:1000"]);
  }));

test("a comparison of policies lists what moves", () =>
  onPage("eval.html", async (page) => {
    assert.match(await page.locator("main").innerText(), /Stops blocking \(1\)/);
    await page.getByRole("button", { name: "Findings that move" }).click();
    assert.deepEqual(await places(page), ["api/ping.ts:4"]);
  }));
