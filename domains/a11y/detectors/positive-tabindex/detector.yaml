id: positive-tabindex
title: A tab order set by hand
severity: low
class: keyboard
triggers: [pre-commit, pre-edit]
production_only: true
message: a tabIndex of $ORDER puts this element before everything else on the page
resolution: Use 0, and put the elements in the order in which they should get the focus.
rule:
  any: ["tabIndex={$ORDER}", "tabindex={$ORDER}"]
  constraints: {ORDER: {value: {kind: [numeric_literal, string], regex: '^[1-9]'}}}
