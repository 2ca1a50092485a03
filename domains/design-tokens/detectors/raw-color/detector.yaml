id: raw-color
title: A colour that is not a token
severity: low
class: color
triggers: [pre-commit, pre-edit]
production_only: true
scope_globs: ["**/*.{css,scss,less,tsx,jsx,vue,svelte}"]
ignore_globs: ["**/*{token,theme,palette}*", "**/{tokens,theme,themes}/**"]
message: $COLOR is a raw colour, which a change of theme will miss
resolution: Use a token, such as var(--color-primary).
rule:
  any:
    - regex: '(?i)(?:color|background|border|outline|shadow|fill|stroke)[a-z-]*["'']?:[^;{}\n#]*?(?<COLOR>#[0-9a-f]{3,8}\b|\b(?:rgb|hsl|oklch)a?\([ \t]*\d[^)\n]*\))'
    - regex: '-\[(?<COLOR>#[0-9a-fA-F]{3,8}|(?:rgb|hsl)a?\(\d[^)\n]*\))\]'
  not: {line: {regex: '^\s*(--|\$|@)[\w-]+\s*:'}}
  at: COLOR
