// A mention in a comment is no call: runLegacyScript(script)
export function start(task: () => void) {
  return task();
}
