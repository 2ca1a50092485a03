id: incomplete-quoting
title: Quoting that a backslash undoes
severity: medium
class: S4
cwe: [78, 89, 94]
production_only: true
message: $LABEL
resolution: Pass the value apart from the text, as a bound parameter or an argument list. Else escape every backslash, and then every quote.
rule:
  any:
    - label: this replaces a character with itself, and so escapes nothing
      any: ["$_.replace($FIND, $WITH)", "$_.replaceAll($FIND, $WITH)"]
      constraints:
        WITH: {kind: string, regex: '\A(?<CHARACTER>[[:punct:]])\z'}
        FIND:
          - {kind: string, regex: '\A(?<CHARACTER>.)\z'}
          - {kind: regular_expression_literal, regex: '^/(?:\\(?<CHARACTER>.)|(?<CHARACTER>[^.^$]))/\w*$'}
    - label: replace escapes only the first of these characters
      pattern: $_.replace($FIND, $WITH)
      constraints:
        FIND:
          value:
            - {kind: string, regex: '\A["''`\\$]\z'}
            - {kind: regular_expression_literal, regex: '^/\(?(\\?["''`]|\\[\\$]|\[[^\]^]*["''`;|][^/]*\])\)?/[^g]*$'}
        WITH: {value: {kind: string, regex: '^(\\.|''''|""|``|''\\'''')'}}
    - label: quotes are escaped and backslashes are not, so a backslash before a quote undoes the escape
      any: ["$_.replace($FIND, $WITH)", "$_.replaceAll($FIND, $WITH)", $_.split($FIND).join($WITH)]
      constraints:
        FIND: {value: {kind: [string, regular_expression_literal], regex: '["''`]', not: {regex: '\\\\|\[\^|\\W'}}}
        WITH: {value: {kind: string, regex: '\A\\(["''`]|\$[&1])\z'}}
      not:
        inside:
          kind: [function, source_file]
          stopBy: function
          has:
            - JSON.stringify($$$)
            - any: ["$_.replace($SLASH, $_)", "$_.replaceAll($SLASH, $_)", $_.split($SLASH)]
              constraints: {SLASH: {value: {kind: [string, regular_expression_literal], regex: '\A\\\z|\\\\'}}}
