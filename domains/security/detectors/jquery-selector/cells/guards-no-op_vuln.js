const KNOWN = ["daily", "weekly"];

function list() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (!KNOWN.includes(tab)) console.warn("rejected");
  $(tab).show(); // expect: jquery-selector
}

function index() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (KNOWN.indexOf(tab) === -1) console.warn("rejected");
  $(tab).show(); // expect: jquery-selector
}

function constant() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (tab !== "daily") console.warn("rejected");
  $(tab).show(); // expect: jquery-selector
}

function shape() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (!/^[a-z]+$/.test(tab)) console.warn("rejected");
  $(tab).show(); // expect: jquery-selector
}
