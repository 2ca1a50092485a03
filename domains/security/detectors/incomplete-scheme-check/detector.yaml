id: incomplete-scheme-check
title: A scheme check that misses a dangerous scheme
severity: medium
class: S4
cwe: [79, 184]
production_only: true
message: "this refuses javascript: URLs, and lets data: and vbscript: through"
resolution: Parse the URL, and allow only the schemes that you expect.
rule:
  any:
    - any: [$_.startsWith($SCHEME), $_.indexOf($SCHEME), $_.includes($SCHEME), $_ === $SCHEME, $_ !== $SCHEME, $_ == $SCHEME, $_ != $SCHEME]
      constraints: {SCHEME: {kind: string, regex: '(?i)^javascript:$'}}
    - kind: regular_expression_literal
      regex: '(?i)^/\^.*\bjavascript\b.*:|^/(\\s\*)?javascript:'
  not: {inside: {kind: [function, source_file], stopBy: function, has: {kind: [string, regular_expression_literal], regex: '(?i)\bdata\b'}}}
