id: debugger
title: A debugger statement
severity: low
class: leftovers
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: this stops the program whenever a debugger is attached
resolution: Remove it, and set a breakpoint instead.
rule:
  pattern: debugger
