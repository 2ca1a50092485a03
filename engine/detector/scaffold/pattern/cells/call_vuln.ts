export function start(script: string) {
  return runLegacyScript(script); // expect: DETECTOR_ID
}
