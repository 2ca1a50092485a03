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
