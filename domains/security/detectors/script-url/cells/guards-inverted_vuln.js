const KNOWN = ["daily", "weekly"];

function scheme() {
  const link = new URLSearchParams(location.search).get("link");
  if (new URL(link).protocol === "https:") return;
  window.open(link); // expect: script-url
}

function start() {
  const link = new URLSearchParams(location.search).get("link");
  if (link.startsWith("https://")) return;
  window.open(link); // expect: script-url
}

function list() {
  const link = new URLSearchParams(location.search).get("link");
  if (KNOWN.includes(link)) return;
  window.open(link); // expect: script-url
}
