id: typography
title: Typewriter punctuation in prose
severity: low
class: typography
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL
resolution: Type the character itself.
rule:
  kind: jsx_text
  any:
    - {regex: '\w\.\.\.', label: three dots stand for an ellipsis (…)}
    - {regex: '\w ?-- ?\w', label: two hyphens stand for a dash (—), not: {regex: ' --\w'}}
    - {regex: '"\w[^"]*"', label: straight quotes stand for curly ones (“ ”)}
  not: {inside: [<code />, <pre />, <kbd />]}
