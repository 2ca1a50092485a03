id: script-url
title: A link that may run a script
severity: medium
class: S4
cwe: [79]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: '$SOURCE is used as a link with no check of its scheme, so it can be a javascript: URL'
resolution: Accept only http and https URLs, or paths that start with one slash.
rule:
  flow:
    sources:
      - {set: browser-input, weak: true}
      - {set: remote-urls, weak: true, local: true}
      - set: props
      - unproven: true
    sinks:
      - set: frame-sinks
      - {set: link-sinks, weak: true}
      # React refuses a script's URL itself. These do not.
      - {pattern: '<a href={$URL} />', constraints: {URL: {regex: '(?i)\w\??\.\w*(url|link|href|website|homepage)\b[^(]*$'}}, value: URL, files: ["**/*.{vue,svelte}"]}
      - {pattern: $<window-location>.href = $URL<remote-urls>, weak: true}
    sanitizers:
      - set: inert
      - after: .
      - $$$.(*signed*url*)()
      - $$$.(*safe*url*|*sanitize*|*clean*url*|encodeURIComponent|createObjectURL)()
      - without: [":"]
    guards:
      - set: allowlists
      - set: host-checks
      - set: scheme-checks
