id: incomplete-filter
title: A filter that removes only the first match
severity: medium
class: S4
cwe: [116, 20]
triggers: [pre-commit, pre-edit]
production_only: true
message: replace $LABEL only the first of these characters, and leaves the others as they are
resolution: Use a regular expression with the g flag, or replaceAll.
rule:
  pattern: $_.replace($FIND, $WITH)
  any:
    - label: removes
      constraints:
        WITH: {kind: string, regex: '\A[_-]?\z'}
        FIND:
          value:
            kind: regular_expression_literal
            any:
              - regex: '^/(\[\^[^\]]*(\\w|a-z|A-Z)[^\]]*\]|\\W)\+?/[^g]*$'
              - regex: '^/\[[^\]^]*[;|`][^\]]*[;|`&$][^\]]*\]\+?/[^g]*$'
    - label: escapes
      constraints:
        WITH: {kind: string, regex: '\A\\\$[&1]\z'}
        FIND: {value: {kind: regular_expression_literal, regex: '^/\(?\[.*\]\)?/[^g]*$', not: {regex: '["''`;|]'}}} # incomplete-quoting has these
    - label: escapes
      constraints:
        FIND: {kind: string, regex: '\A(?<CHARACTER>[.*+?()\[\]|])\z'}
        WITH: {kind: string, regex: '\A\\(?<CHARACTER>.)\z'}
    - label: encodes
      constraints:
        FIND: {kind: [string, regular_expression_literal], regex: '\A(["''<>]|/["''<>]/)\z'}
        WITH: {kind: string, regex: '\A%[[:xdigit:]]{2}\z'}
    - label: encodes
      constraints:
        FIND: {value: {kind: regular_expression_literal, regex: '^/\(?\[[^\]^<>]*["''][^\]<>]*\]\)?/[^g]*$'}}
        WITH: {kind: function}
  not: {inside: {kind: [while_statement, do_statement], stopBy: function}}
