const KNOWN = ["daily", "weekly"];

function list() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (!KNOWN.includes(tab)) return;
  $(tab).show();
}

function index() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (KNOWN.indexOf(tab) === -1) return;
  $(tab).show();
}

function constant() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (tab !== "daily") return;
  $(tab).show();
}

function shape() {
  const tab = new URLSearchParams(location.search).get("tab");
  if (!/^[a-z]+$/.test(tab)) return;
  $(tab).show();
}
