id: oracle
title: One person can be on both sides of a payment
severity: high
class: S9
cwe: [840]
level: warning
precision: imprecise
triggers: [pre-commit]
needs_context: deps
production_only: true
resolution: Compare the two before the value moves, and stop where they are the same.
builtin: oracle
