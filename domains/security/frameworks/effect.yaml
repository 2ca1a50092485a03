# The HttpApi of Effect.
evidence: {imports: ["@effect/platform", "@effect/platform/*"]}
kind: rpc
routes:
  - {pattern: '$_.(handle|handleRaw)($PATH<text>, $HANDLER)', method: ALL, input: [payload, path, urlParams]}
