id: stray-zero
title: A zero that shows on the page
severity: low
class: rendering
triggers: [pre-commit, pre-edit]
production_only: true
message: when $LIST is empty, this shows a 0
resolution: Compare the length, as in `list.length > 0 && …`.
rule:
  any: [$LIST.length && $VIEW, $_ && $LIST.length && $VIEW]
  constraints: {VIEW: {kind: [tag, jsx_fragment]}}
