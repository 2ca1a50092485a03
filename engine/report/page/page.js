// Shows the report in the element "data". Scanned text reaches the page only through el, as text.

const page = /** @type {Page} */ (JSON.parse(byId("data").textContent ?? ""));
/** What is chosen. It is kept in the address, so that a view survives a reload and can be passed on. */
const state = new URLSearchParams(location.hash.slice(1));
const severities = ["critical", "high", "medium", "low"];
/** How many rows are added at a time, so that a long list costs no more than a short one. */
const pageSize = 100;
const chartRows = 8;
const folderDepth = 3;
/** @type {Record<string, string>} */
const rulings = { block: "blocks", warn: "warns", allow: "allowed", absent: "no longer found" };

/** @type {Record<string, Facet>} */
const facets = {
  ruling: { label: "Ruling", of: (f) => [f.old ? "old" : rulings[f.action]], order: [...Object.values(rulings), "old"] },
  severity: { label: "Severity", of: (f) => [f.severity], order: severities },
  confidence: { label: "Confidence", of: (f) => [f.confidence], order: ["high", "medium", "low"] },
  detector: { label: "Detector", of: (f) => [f.detector] },
  owner: { label: "Owner", of: (f) => (f.owners.length > 0 ? f.owners : ["no owner"]) },
  folder: { label: "Folder", of: (f) => [f.file.split("/").slice(0, -1).slice(0, folderDepth).join("/") || "."] },
};

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes an element. Characters that are invisible, or that reorder text, are shown as their escapes.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function el(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  const visible = (/** @type {string} */ text) => text.replace(/[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
  element.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
function button(className, action, ...children) {
  const element = el("button", className, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} key
 * @param {string} value
 */
function choose(key, value) {
  if (value) state.set(key, value);
  else state.delete(key);
  history.replaceState(null, "", `#${state}`);
}

/** @param {number} n */
const count = (n) => n.toLocaleString("en");

/** @param {{file: string, line: number}} at */
const place = (at) => (at.line > 0 ? `${at.file}:${at.line}` : at.file);

/**
 * Adds the first rows of a list to a parent, and returns a button for the next ones if there are more.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 */
function fill(parent, items, row) {
  const add = () => {
    const rows = items.slice(parent.children.length, parent.children.length + pageSize).map(row);
    parent.append(...rows);
    more.hidden = parent.children.length === items.length;
    more.textContent = `Show more (${count(items.length - parent.children.length)} left)`;
    return rows[0];
  };
  const more = button("more", () => add()?.querySelector("summary")?.focus());
  add();
  return more;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 */
function list(items, row) {
  const rows = el("div", "rows");
  return el("div", "", rows, fill(rows, items, row));
}

/**
 * @template T
 * @param {string[]} headings
 * @param {T[]} items
 * @param {(item: T) => (Node | string)[]} cells
 */
function table(headings, items, cells) {
  const body = el("tbody", "");
  const more = fill(body, items, (item) => el("tr", "", ...cells(item).map((cell) => el("td", "", cell))));
  return el("div", "", el("table", "", el("thead", "", el("tr", "", ...headings.map((text) => el("th", "", text)))), body), more);
}

/**
 * Makes a disclosure whose content is built when it is first opened.
 * @param {string} className
 * @param {(Node | string)[]} summary
 * @param {() => Node} content
 */
function disclosure(className, summary, content) {
  const details = el("details", className, el("summary", "", ...summary));
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}

/**
 * Sorts findings into a facet's values.
 * @param {Finding[]} findings
 * @param {Facet} facet
 */
function groupBy(findings, facet) {
  /** @type {Map<string, Finding[]>} */
  const groups = new Map(facet.order?.map((value) => [value, []]));
  for (const finding of findings) {
    for (const value of facet.of(finding)) {
      if (!groups.has(value)) groups.set(value, []);
      groups.get(value)?.push(finding);
    }
  }
  return [...groups].filter(([, members]) => members.length > 0);
}

/** @param {Finding} f */
function findingRow(f) {
  const ruling = facets.ruling.of(f)[0];
  const summary = [
    el("span", `severity ${f.severity}`, f.severity),
    el("span", "what", el("strong", "", f.title), el("code", "faint", place(f))),
    el("span", "faint confidence", `${f.confidence} confidence`),
    el("span", `tag ${f.action}`, ruling),
  ];
  return disclosure("finding", summary, () => {
    const steps = f.steps.map((step) => {
      const lines = step.code.map(({ number, parts: [before, marked, after] }) =>
        el("span", "line", el("span", "number", String(number)), before, marked && el("mark", "", marked), after),
      );
      const code = lines.length > 0 ? el("pre", "", ...lines) : "";
      return el("li", "", el("p", "", el("code", "", step.place), " ", el("span", "faint", step.note)), code);
    });
    const details = f.details.flatMap((d) => [el("dt", "", d.label), el("dd", "", d.text)]);
    details.push(el("dt", "", "learn more"), el("dd", "", el("code", "", `prevent explain ${f.detector}`)));
    details.push(el("dt", "", "if it is wrong"), el("dd", "", el("code", "", `prevent waive ${f.id} --reason "why it is safe"`)));
    return el("div", "body", el("p", "", f.message), el("ol", steps.length > 1 ? "flow" : "", ...steps), el("dl", "", ...details));
  });
}

/**
 * Draws how the findings divide by severity, and by detector. Each part sets a filter.
 * @param {(key: string, value: string) => void} toggle
 */
function chart(toggle) {
  const standing = page.findings.filter((f) => f.action !== "allow");
  if (standing.length === 0) return "";
  const tiles = severities.map((severity) => {
    const n = standing.filter((f) => f.severity === severity).length;
    const tile = button(`tile ${severity}`, () => toggle("severity", severity), el("strong", "", count(n)), severity);
    tile.disabled = n === 0;
    return tile;
  });
  const groups = groupBy(standing, facets.detector);
  const longest = Math.max(...groups.map(([, members]) => members.length));
  const bars = groups.slice(0, chartRows).map(([detector, members]) => {
    const segments = groupBy(members, facets.severity).map(([severity, { length }]) => {
      const segment = el("span", `segment ${severity}`);
      segment.style.width = `${(90 * length) / longest}%`;
      segment.title = `${count(length)} ${severity}`;
      return segment;
    });
    const track = el("span", "track", ...segments, count(members.length));
    return button("bar", () => toggle("detector", detector), el("span", "", members[0].title), track);
  });
  const rest = groups.length > chartRows ? el("p", "faint", `The worst ${chartRows} of ${groups.length} kinds.`) : "";
  return el("section", "chart", el("div", "tiles", ...tiles), el("div", "", ...bars, rest));
}

/**
 * @param {string} key
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {() => void} changed
 */
function select(key, label, options, changed) {
  const element = el("select", "", ...options.map(([value, text]) => Object.assign(el("option", "", text), { value })));
  // The address may come from another report, which had other values.
  if (!options.some(([value]) => value === state.get(key))) state.delete(key);
  Object.assign(element, { id: key, value: state.get(key) ?? "" });
  element.addEventListener("change", () => {
    choose(key, element.value);
    changed();
  });
  return el("label", "", label, element);
}

/**
 * Makes the search box. The function that it returns tells whether a text has every word typed.
 * @param {string} key
 * @param {() => void} changed
 * @returns {[HTMLElement, (text: string) => boolean]}
 */
function search(key, changed) {
  const input = Object.assign(el("input", ""), { type: "search", id: "search", placeholder: "Press /", value: state.get(key) ?? "" });
  input.addEventListener("input", () => {
    choose(key, input.value);
    changed();
  });
  const words = () => input.value.toLowerCase().split(" ");
  return [el("label", "search", "Search", input), (text) => words().every((word) => text.toLowerCase().includes(word))];
}

function findingsPanel() {
  if (page.findings.length === 0) return el("p", "empty", "There are no findings.");
  const status = Object.assign(el("p", "faint"), { role: "status" });
  const results = el("div", "");
  const [box, matches] = search("q", show);
  function show() {
    const chosen = Object.keys(facets).filter((key) => state.has(key));
    const found = page.findings.filter(
      (f) =>
        chosen.every((key) => facets[key].of(f).includes(state.get(key) ?? "")) &&
        matches(`${f.id} ${f.detector} ${f.title} ${f.message} ${place(f)}`),
    );
    status.textContent = `${count(found.length)} of ${count(page.findings.length)}, worst first. Keys: j and k move, Enter opens.`;
    const facet = facets[state.get("group") ?? ""];
    const group = (/** @type {[string, Finding[]]} */ [value, members]) =>
      disclosure("group", [el("strong", "", value), el("span", "tag", count(members.length))], () => list(members, findingRow));
    results.replaceChildren(facet ? list(groupBy(found, facet), group) : list(found, findingRow));
  }
  const filters = Object.entries(facets).map(([key, facet]) => {
    /** @type {[string, string][]} */
    const options = groupBy(page.findings, facet).map(([value, { length }]) => [value, `${value} (${count(length)})`]);
    return select(key, facet.label, [["", "All"], ...(facet.order ? options : options.sort())], show);
  });
  /** @type {[string, string][]} */
  const groupings = Object.entries(facets).map(([key, facet]) => [key, facet.label]);
  const grouping = select("group", "Group by", [["", "Nothing"], ...groupings], show);
  const summary = chart((key, value) => {
    const filter = /** @type {HTMLSelectElement} */ (byId(key));
    filter.value = filter.value === value ? "" : value;
    filter.dispatchEvent(new Event("change"));
  });
  show();
  return el("div", "", summary, el("div", "filters", box, ...filters, grouping), status, results);
}

/** @param {Route} route */
const routeName = (route) => `${route.kind === "http" ? route.method : route.kind} ${route.path}`;

/** @param {Route} route */
function guardsOf(route) {
  const names = (route.guards ?? []).map((guard) => guard.name);
  const tags = names.map((name) => el("code", "tag", name));
  if (route.unknown?.includes("guards")) tags.push(el("span", "tag", "not known"));
  if (tags.length === 0) tags.push(route.open ? el("span", "tag", "none, perhaps on purpose") : el("span", "tag warn", "none"));
  const lost = (route.guardsBefore ?? []).filter((guard) => !names.includes(guard.name));
  return el("span", "tags", ...tags, ...lost.map((guard) => el("span", "tag block", `lost ${guard.name}`)));
}

function routesPanel() {
  if (page.routes.length === 0) return el("p", "empty", page.change ? "This change touches no route." : "No route was found.");
  const results = el("div", "");
  const [box, matches] = search("route", show);
  /** @type {Record<string, (route: Route) => boolean>} */
  const kinds = { open: (route) => !route.guards?.length && !route.open, writes: (route) => kinds.open(route) && route.writes };
  function show() {
    const kind = kinds[state.get("guards") ?? ""] ?? (() => true);
    const found = page.routes.filter((r) => kind(r) && matches(`${routeName(r)} ${r.file} ${r.guards?.map((g) => g.name)}`));
    results.replaceChildren(
      table(["Route", "Guards", "Writes", "Reaches", "Handler"], found, (r) => [
        el("span", "tags route", el("code", "", routeName(r)), page.change && r.introduced ? el("span", "tag", "new") : ""),
        guardsOf(r),
        r.writes ? "yes" : "",
        (r.sinks ?? []).join(", "),
        el("code", "faint", place(r)),
      ]),
    );
  }
  /** @type {[string, string][]} */
  const options = [
    ["", "All"],
    ["open", "With no guard"],
    ["writes", "That write, with no guard"],
  ];
  const filter = select("guards", "Routes", options, show);
  show();
  return el("div", "", el("div", "filters", box, filter), results);
}

function gapsPanel() {
  /** @type {(summary: (Node | string)[], files: string[]) => HTMLElement} */
  const withFiles = (summary, files) =>
    disclosure("group", [...summary, el("span", "tag", `${count(files.length)} ${files.length === 1 ? "file" : "files"}`)], () =>
      list(files, (file) => el("code", "file", file)),
    );
  const gaps = list(page.gaps, (gap) =>
    withFiles([gap.reason, el("span", "faint", gap.detectors.join(", ")), gap.blocks ? el("span", "tag block", "blocks") : ""], gap.files),
  );
  const leftOut = Object.entries(page.leftOut);
  return el(
    "div",
    "",
    el("h2", "", "Should have been checked, and was not"),
    page.gaps.length > 0 ? gaps : el("p", "empty", "Nothing."),
    el("h2", "", "Left out on purpose"),
    leftOut.length > 0 ? list(leftOut, ([reason, files]) => withFiles([reason], files)) : el("p", "empty", "Nothing."),
  );
}

function waiversPanel() {
  if (page.waivers.length === 0) return el("p", "empty", "The checked files have no waivers.");
  return table(["State", "Place", "Detector", "Ends", "Reason"], page.waivers, (w) => [
    el("span", w.state === "active" ? "tag" : "tag warn", w.state),
    el("code", "", place(w)),
    w.detector,
    w.until ?? "never",
    w.reason,
  ]);
}

/** @param {Outline} outline */
function comparisonPanel({ table: [headings, ...rows], sections }) {
  /** @type {(item: Item) => HTMLElement} */
  const row = (item) => el("div", "item", el("code", "tag", item.label), " ", item.text, ...(item.details ?? []).map(row));
  const lists = (sections ?? []).flatMap((s) => [el("h2", "", `${s.title} (${count(s.items.length)})`), list(s.items, row)]);
  return el(
    "div",
    "",
    table(headings, rows, (cells) => cells),
    ...lists,
  );
}

function start() {
  const { outline } = page;
  /** @type {[label: string, size: string, build: () => HTMLElement][]} */
  const panels = outline
    ? [
        ["Comparison", "", () => comparisonPanel(outline)],
        ["Findings that move", count(page.findings.length), findingsPanel],
      ]
    : [
        ["Findings", count(page.findings.length), findingsPanel],
        ["Routes", count(page.routes.length), routesPanel],
        ["Not checked", count(page.gaps.reduce((sum, gap) => sum + Math.max(1, gap.files.length), 0)), gapsPanel],
        ["Waivers", count(page.waivers.length), waiversPanel],
      ];
  const tabs = panels.map(([label, size, build]) => {
    const open = () => {
      choose("tab", label);
      for (const other of tabs) other.ariaCurrent = other === tab ? "page" : null;
      byId("panel").replaceChildren(build());
    };
    const tab = button("", open, label, size && el("span", "tag", size));
    return tab;
  });
  document.title = `prevent: ${page.headline}`;
  byId("headline").append(el("span", page.verdict, page.headline));
  byId("subject").append(el("span", "", page.subject));
  byId("notices").append(...page.notices.map((notice) => el("li", "", notice)));
  byId("tabs").append(...tabs);
  (tabs[panels.findIndex(([label]) => label === state.get("tab"))] ?? tabs[0]).click();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target instanceof HTMLInputElement) {
    event.preventDefault();
    event.target.blur();
  }
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    document.getElementById("search")?.focus();
  } else if (event.key === "j" || event.key === "k") {
    const rows = [...document.querySelectorAll("summary")].filter(
      (row) => !row.parentElement?.parentElement?.closest("details:not([open])"),
    );
    rows[rows.findIndex((row) => row.matches(":focus")) + (event.key === "j" ? 1 : -1)]?.focus();
  }
});

start();
