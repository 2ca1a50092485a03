id: regex-injection
title: Outside data becomes a regular expression
severity: low
class: S10
cwe: [1333, 730, 400]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE becomes a regular expression, which can be made to run for ever
resolution: Escape it with RegExp.escape or a like function, or search with includes.
rule:
  flow:
    sources:
      - set: request-data
      - {set: library-parameters, spliced: true}
    sinks:
      - new RegExp($PATTERN)
      - RegExp($PATTERN)
    sanitizers:
      - set: inert
      - $$$.(*escape*|*quote*|*sanitize*)()
      - require("escape-string-regexp|lodash.escaperegexp|escape-regexp")()
      - $_.source
      - without: ["*", "+", "("]
    guards: [set: allowlists]
