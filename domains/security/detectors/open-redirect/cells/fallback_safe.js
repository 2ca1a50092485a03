const isOurs = (target) => new URL(target, location.origin).origin === location.origin;

function leave() {
  let next = new URLSearchParams(location.search).get("next");
  if (!isOurs(next)) next = "/";
  location.href = next;
}
