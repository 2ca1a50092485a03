const KNOWN = ["daily", "weekly"];

function scheme() {
  const link = new URLSearchParams(location.search).get("link");
  if (new URL(link).protocol !== "https:") console.warn("rejected");
  window.open(link); // expect: script-url
}

function start() {
  const link = new URLSearchParams(location.search).get("link");
  if (!link.startsWith("https://")) console.warn("rejected");
  window.open(link); // expect: script-url
}

function list() {
  const link = new URLSearchParams(location.search).get("link");
  if (!KNOWN.includes(link)) console.warn("rejected");
  window.open(link); // expect: script-url
}
