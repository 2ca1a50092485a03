id: polynomial-regex
title: A regular expression that is slow on long input
severity: low
class: S10
cwe: [1333, 400]
production_only: true
ignore_globs: ["**/*.config.*"]
message: this regular expression takes quadratic time, or worse, to refuse long text that repeats $PUMP
resolution: Bound the repeat or the input's length, anchor the expression, or keep neighbouring repeats from matching the same characters.
rule:
  any: [{kind: regular_expression_literal}, new RegExp($$$), RegExp($$$), {pattern: $_.match($TEXT), constraints: {TEXT: {kind: string}}}]
  all:
    - - application: false
      - used:
          inside:
            kind: call_expression
            stopBy: function
            has:
              kind: [identifier, member, call_expression]
              value: {regex: '\A(await )?(req|request|ctx|c\d*\.req)\d*\.(headers?|body|query|params?|url|originalUrl|path|get|text|nextUrl)\b'}
    - [{backtracks: polynomial}, {backtracks: rescan}]
