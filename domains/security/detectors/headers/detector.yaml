id: headers
title: A missing or weak security header
severity: low
class: S11
cwe: [693]
level: warning
precision: imprecise
triggers: [pre-commit, pre-edit]
scope_globs: []
builtin: headers
