id: incomplete-quoting
title: Quoting that a value can break out of
severity: medium
class: S4
cwe: [78, 89, 94]
production_only: true
message: $LABEL
resolution: Pass the value apart from the text, as a bound parameter or an argument list. Else double every quote in SQL, and elsewhere escape every backslash and then every quote.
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
    - label: this puts quotes around $VALUE, and leaves the quotes in it as they are
      any:
        - kind: template_expression
          regex: '\A`[NE]?(["''\[]|\\`)\$\{[\w.]+\}(["''\]]|\\`)`\z'
          has: {kind: template_span, has: {stopBy: neighbor, kind: identifier, capture: VALUE}}
        - {pattern: $OPEN + $VALUE + $CLOSE, constraints: {OPEN: &quote {value: {kind: string, regex: '\A["''`\[\]]\z'}}, CLOSE: *quote}}
      constraints: {VALUE: {kind: identifier, not: {value: {kind: call_expression}}}}
      inside:
        kind: function
        words: '(^|_)(escape|esc|quote|quoted|wrap|delimit|sanitize)_(\w+_)?(name|identifier|ident|id|column|table|field|literal|string|value|arg|argument|path)$|(^|_)(sql|shell|sh)_(escape|quote)$|^(escape|quote)$'
        not: {has: {any: [$_.replace($$$), $_.replaceAll($$$), {kind: throw_statement}, {kind: call_expression, words: '^(assert|validate|check)'}]}}
      all: [[{file: {regex: '(?i)sql|\bselect\b.*\bfrom\b|dialect|child_process|shell'}}, {path: "**/*{sql,db,database,dialect,driver,query,shell}*{,/**}"}]]
