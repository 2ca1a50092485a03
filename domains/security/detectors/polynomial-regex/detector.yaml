id: polynomial-regex
class: S10
cwe: [1333, 400]
production_only: true
message: this regular expression takes quadratic time, or worse, to refuse long text that repeats $PUMP
resolution: Bound the repeat or the input's length, anchor the expression, or keep neighbouring repeats from matching the same characters.
rule:
  any: [{kind: regular_expression_literal}, new RegExp($$$), RegExp($$$)]
  all:
    - [{backtracks: polynomial}, {backtracks: rescan}]
