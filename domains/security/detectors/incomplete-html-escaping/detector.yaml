id: incomplete-html-escaping
title: HTML escaping that misses a character
severity: medium
class: S4
cwe: [79, 116]
production_only: true
message: $LABEL
resolution: Escape & first and then every < > " and ', or hand markup to a sanitizer that parses it, such as DOMPurify.
rule:
  any:
    - label: replace changes only the first of these characters, and leaves the others in the markup
      pattern: $_.replace($FIND, $WITH)
      constraints:
        FIND:
          value:
            - {kind: string, regex: '^[<>"''&]$'}
            - {kind: regular_expression_literal, regex: '^/\(?(\\?[<>"''&]|\[[^\]^]*[<>][^\]]*\])\)?/[^g]*$'}
        WITH: [{value: {kind: string, regex: '^&#?\w+;$'}}, {constraints: {FIND: {value: {regex: '[<>]'}}}}]
      not: &repeated {inside: {kind: [while_statement, do_statement], stopBy: function}}
    - label: removing markup in one pass can join what is left into new markup
      any: ['$_.replace($FIND, "")', '$_.replaceAll($FIND, "")']
      constraints:
        FIND: {value: {kind: [string, regular_expression_literal], regex: '(?i)<[(?:\\/s* ]*(script|iframe|style|!--)|\bon(\\w|\[a-z)|javascript:', not: {regex: ^/\^}}}
      not: *repeated
    - label: browsers also accept forms of this tag, such as </script > and <SCRIPT>, that the expression misses
      kind: regular_expression_literal
      regex: (?i)<script.*<\\/script
      not: {regex: '(?i:<\\/script)(\\b)?(\[\^>\]\*|\.\*).*/[a-z]*i[a-z]*$'}
      used: {inside: {stopBy: function, kind: call_expression, name: ^(replace|replaceAll|test)$}}
    - label: "&amp; is decoded before the other entities, so &amp;lt; is decoded twice and becomes <"
      any: ['$_.replace($FIND, "&")', '$_.replaceAll($FIND, "&")']
      constraints: {FIND: {regex: '^/?&amp;'}}
      inside:
        any: ["$_.replace($LATER, $_)", "$_.replaceAll($LATER, $_)"]
        stopBy: function
        constraints: {LATER: {regex: '^/?&(lt|gt|quot|#)'}}
    - label: this escapes < for markup and leaves quotes, which end an attribute
      kind: [template_span, binary_expression]
      any:
        - pattern: $BEFORE + $ESCAPED
          constraints:
            BEFORE: [&attribute {kind: string, regex: '\s[\w-]+=["'']\z'}, {pattern: $_ + $LAST, constraints: {LAST: *attribute}}]
            ESCAPED:
              value: {pattern: $_.replace($$$), regex: '&lt;', not: {regex: '&(quot|#34|#x22|#39|#x27|apos);'}}
    - label: this escapes < for markup and leaves quotes, which end an attribute
      kind: template_expression
      regex: '\s[\w-]+=["'']\$\{[^}]*\.replace[^}]*&lt;'
      not: {regex: '&(quot|#0?34|#x22|#0?39|#x27|apos);'}
    - label: replace removes only the first tag, and leaves the others
      pattern: '$_.replace($FIND, "")'
      constraints: {FIND: {kind: regular_expression_literal, regex: '^/\(?<[\\/?(]*(\[\^<?>\]|\.)[*+]\??\)?>\)?/[^g]*$'}}
      not: *repeated
    - label: this function escapes < for markup and leaves quotes, which end an attribute
      any: ["$_.replace($FIND, $WITH)", "$_.replaceAll($FIND, $WITH)"]
      constraints: {WITH: {kind: string, regex: '^&lt;$'}}
      inside: {kind: function, stopBy: function, words: '(^|_)(esc|escape|encode|sanitize)(_|$)', not: {words: '(^|_)(text|content|body|xml)(_|$)'}}
      application: false
      not: {file: {regex: '&(quot|#0?34|#x22);'}}
    - label: JSON.stringify leaves </script> as it is, so a string in the value can end the script
      pattern: JSON.stringify($DATA, $$$)
      constraints: {DATA: {constant: false}}
      all:
        - - application: false
            inside:
              stopBy: neighbor
              any:
                - {kind: template_span, inside: {kind: template_expression, stopBy: neighbor, regex: '<script[^<]*\$\{JSON\.stringify'}}
                - {pattern: $BEFORE + $_, constraints: {BEFORE: {regex: '<script[^<]*\z'}}}
          # Anywhere else, the data must not be named as what the program's author or operator chooses.
          - constraints: {DATA: {not: {regex: '(?i)env|config|setting|option|theme|base|version|nonce|manifest|asset|import|locale|lang|port\b|id\z|key\z'}}}
            inside:
              stopBy: neighbor
              kind: template_span
              inside: {stopBy: neighbor, kind: template_expression, regex: '(?is)<script\b[^>]*>.*\$\{.*</script>', not: {inside: {stopBy: neighbor, kind: tagged_template_expression}}}
  # What a build does to its own project's pages is no defence against anyone.
  note: {file: {regex: 'from ["''](magic-string|unplugin|rollup|rolldown|esbuild|webpack|vite)["'']'}}
