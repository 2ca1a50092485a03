id: html-allowed
title: A library is told to let HTML through
severity: medium
class: S4
cwe: [79]
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL
resolution: Leave the option off, or clean the text with a sanitizer such as DOMPurify first.
rule:
  any:
    - label: this tooltip shows its text as HTML
      pattern: "allowHTML: true"
      not:
        - inside: {stopBy: neighbor, has: {stopBy: neighbor, pattern: "content: $TEXT", constraints: {TEXT: {constant: true}}}}
        - inside: {kind: jsx_attributes, regex: '\btitle\b[^=]*=[\s\S]*\bt\('} # a translated label
    - label: a diagram may hold scripts and links that run code
      pattern: 'securityLevel: "loose"'
    - label: templates no longer escape what they are given
      any: ["autoescape: false", "autoEscape: false"]
    - label: HTML in the Markdown is put into the page, and nothing cleans it
      any: ["<$_ rehypePlugins={$PLUGINS} />", $_.use($PLUGINS)]
      constraints: {PLUGINS: {value: {regex: '\brehypeRaw\b'}}}
      at: PLUGINS
      not: {file: {regex: '(?i)sanitize|purify|harden'}}
    - label: the sanitizer is told to keep what can run code
      any: ["ADD_TAGS: $KEPT", "ALLOWED_TAGS: $KEPT", "ADD_ATTR: $KEPT", "ALLOWED_ATTR: $KEPT"]
      constraints: {KEPT: {value: {regex: '["''](script|on(click|load|error|mouse\w+)|srcdoc)["'']'}}}
    - label: the sanitizer is told to keep links of any scheme
      pattern: "ALLOW_UNKNOWN_PROTOCOLS: true"
    - label: a script in this frame can take off its own sandbox
      any: ['<iframe srcDoc sandbox="$FLAGS" />', '<iframe srcdoc sandbox="$FLAGS" />']
      constraints: {FLAGS: {regex: allow-scripts.*allow-same-origin|allow-same-origin.*allow-scripts}}
      at: FLAGS
