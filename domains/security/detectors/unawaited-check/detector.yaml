id: unawaited-check
title: A check that nothing waits for
severity: critical
class: S2
cwe: [863, 862, 285]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
resolution: Put await before the call.
builtin: unawaited-check
fix:
  # To make a function async would hand its own callers a promise that they do not wait for.
  title: Wait for the check
  match:
    pattern: $_($$$)
    inside: {kind: function, stopBy: function, has: {kind: async_keyword, stopBy: neighbor}}
  replace: await $MATCH
