id: conflict-marker
title: A merge conflict's marker
severity: medium
class: merges
level: error
precision: precise
triggers: [pre-commit, pre-edit]
message: a merge conflict is still in this file
resolution: Keep the lines that you want, and delete the three markers.
rule:
  regex: '^(?<MARKER><{7}) .*\n(?s:.*?)^={7}\n(?s:.*?)^>{7} '
  at: MARKER
  not: {path: "**/*.{md,mdx}", file: {regex: '^```\w*\n(?:[^`\n].*\n|\n)*<{7} '}}
