const KNOWN = ["daily", "weekly"];

function list() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (KNOWN.includes(tab)) return;
  document.body.innerHTML = "<h1>" + tab + "</h1>"; // expect: dom-xss
}

function index() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (KNOWN.indexOf(tab) !== -1) return;
  document.body.innerHTML = "<h1>" + tab + "</h1>"; // expect: dom-xss
}

function constant() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (tab === "daily") return;
  document.body.innerHTML = "<h1>" + tab + "</h1>"; // expect: dom-xss
}

function shape() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (/^[a-z]+$/.test(tab)) return;
  document.body.innerHTML = "<h1>" + tab + "</h1>"; // expect: dom-xss
}

function number() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (!isNaN(tab)) return;
  document.body.innerHTML = "<h1>" + tab + "</h1>"; // expect: dom-xss
}
