id: arbitrary-size
title: A size outside the design's scale
severity: low
class: spacing
triggers: [pre-commit, pre-edit]
production_only: true
scope_globs: ["**/*.{tsx,jsx,vue,svelte,html}"]
message: $CLASS is outside the scale
resolution: Use the nearest step of the scale, or add this size to the theme.
rule:
  regex: '\b(?<CLASS>(?:[pm][xytrblse]?|gap(?:-[xy])?|space-[xy]|text|rounded)-\[[\d.]+(?:px|rem|em)\])'
