// Reads components with their own compilers. The argument is a JSON file that holds a list of {name, text}. For each one it prints
// where the statements of its scripts and the expressions of its template are, and how many of those are raw HTML.

const { readFileSync } = require("node:fs");
const vue = require("@vue/compiler-sfc");
const svelte = require("svelte/compiler");

/** @typedef {{ code: [number, number][], raw: number }} Reading */
/** @typedef {{ [key: string]: unknown }} Tree */

/**
 * @param {unknown} value
 * @param {(node: Tree) => string[]} visit gives the keys to descend by
 */
function walk(value, visit) {
  if (Array.isArray(value)) {
    for (const item of value) walk(item, visit);
  } else if (value && typeof value === "object") {
    const node = /** @type {Tree} */ (value);
    for (const key of visit(node)) walk(node[key], visit);
  }
}

/** @param {string} text */
function readVue(text) {
  /** @type {Reading} */
  const reading = { code: [], raw: 0 };
  const { template, script, scriptSetup } = vue.parse(text, {
    sourceMap: false,
    templateParseOptions: { prefixIdentifiers: false },
  }).descriptor;
  for (const block of [script, scriptSetup]) {
    if (!block) continue;
    const { program } = vue.babelParse(block.content, {
      sourceType: "module",
      plugins: block.lang === "ts" ? ["typescript"] : ["typescript", "jsx"],
    });
    const base = block.loc.start.offset;
    for (const statement of program.body) reading.code.push([base + Number(statement.start), base + Number(statement.end)]);
  }
  walk(template?.ast, (node) => {
    if (node.name === "html" && node.exp) reading.raw++;
    if (node.isStatic === false) {
      const { start, end } = /** @type {{ start: { offset: number }, end: { offset: number } }} */ (node.loc);
      reading.code.push([start.offset, end.offset]);
    }
    if (node.forParseResult) return ["forParseResult"];
    return node.exp && node.name === "slot" ? [] : ["children", "props", "exp", "content", "source"];
  });
  return reading;
}

/** @param {string} text */
function readSvelte(text) {
  /** @type {Reading} */
  const reading = { code: [], raw: 0 };
  const { instance, module, fragment } = svelte.parse(text, { modern: true });
  /** @param {Tree} node */
  const add = (node) => {
    reading.code.push([Number(node.start), Number(node.end)]);
    return [];
  };
  walk([instance?.content.body, module?.content.body], add);
  walk(fragment, (node) => {
    if (node.type === "HtmlTag") reading.raw++;
    const isShorthand = String(node.type).endsWith("Directive") && text[Number(node.end) - 1] !== "}";
    if (!isShorthand && node.type !== "LetDirective") walk([node.expression, node.test, node.key], add);
    return ["nodes", "fragment", "attributes", "value", "consequent", "alternate", "body", "fallback", "pending", "then", "catch"];
  });
  return reading;
}

/** @type {{ name: string, text: string }[]} */
const files = JSON.parse(readFileSync(String(process.argv[2]), "utf8"));
const readings = files.map(({ name, text }) => {
  const { code, raw } = name.endsWith(".vue") ? readVue(text) : readSvelte(text);
  return { raw, code: code.map((span) => span.map((offset) => Buffer.byteLength(text.slice(0, offset)))) };
});
process.stdout.write(JSON.stringify(readings));
