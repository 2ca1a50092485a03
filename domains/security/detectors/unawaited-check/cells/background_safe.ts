async function checkForUpdates() {
  await fetch("/version");
}
export function start() {
  checkForUpdates();
  listen();
}
