id: exponential-regex
title: A regular expression that can hang
severity: medium
class: S10
cwe: [1333, 400]
triggers: [pre-commit, pre-edit]
production_only: true
message: this regular expression takes exponential time to refuse text that repeats $PUMP
resolution: Let each character match in only one way. Make the alternatives inside a repeat disjoint, and put a required separator between nested repeats.
rule:
  any:
    - kind: regular_expression_literal
    - new RegExp($$$)
    - RegExp($$$)
    - {pattern: $_.match($TEXT), constraints: {TEXT: {kind: string}}}
    # A piece of an expression that is put together elsewhere.
    - kind: string_literal
      regex: '[*+][^()]*\)[*+]'
      inside:
        stopBy: function
        any: [{kind: [variable_declaration, property_assignment, property_declaration], words: &piece '(^|_)(pattern|regexp?|re)s?$'}, {any: [$NAME = $_, $NAME += $_], constraints: {NAME: {words: *piece}}}]
      not: {used: {inside: {stopBy: function, any: [new RegExp($$$), RegExp($$$)]}}}
  backtracks: exponential
