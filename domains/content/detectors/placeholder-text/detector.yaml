id: placeholder-text
title: Placeholder text left in
severity: low
class: placeholders
triggers: [pre-commit, pre-edit]
production_only: true
message: '"$TEXT" looks like text that was meant to be replaced'
resolution: Write the real text.
rule:
  any:
    - regex: '(?i)\b(?<TEXT>lorem ipsum|(?:insert|your) (?:text|copy|headline|description) (?:goes )?here)\b'
    - regex: '(?:>|\[)(?<TEXT>TBD|TKTK|TODO)(?:<|\][^(\n]|\]$)'
  not: {line: {regex: '(?i)placeholder\s*[=:]'}}
