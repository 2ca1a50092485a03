id: unescaped-attribute
title: A value in an HTML attribute with no escaping
severity: medium
class: S4
cwe: [79, 116]
production_only: true
message: $VALUE is put into an HTML attribute as it was given, and a quote in it ends the attribute
resolution: Escape & < > " and ' in it, or make the element with the DOM and set the attribute there.
rule:
  any:
    - pattern: $BEFORE + $VALUE
      constraints:
        BEFORE:
          - &attribute {kind: string, regex: '(^|\s)(href|src|alt|title|value|content|placeholder|action|(data|aria)-(title|name|value|label|url|src))=["''][^"''<>]*\z'}
          - {pattern: $_ + $LAST, constraints: {LAST: *attribute}}
    - kind: template_expression
      not: {inside: {kind: tagged_template_expression, stopBy: neighbor}}
      regex: '\s(href|src|alt|title|value|content|placeholder|action)=["''][^"''<>$]*\$\{(?<NAME>[\w.]+)\}'
      has: {kind: template_span, stopBy: neighbor, has: {stopBy: neighbor, kind: [identifier, member], capture: VALUE, regex: '\A(?<NAME>.+)\z'}}
  at: VALUE
  application: false
  constraints:
    VALUE:
      kind: [identifier, member]
      not:
        - {words: '(^|_)(id|index|i|count|width|height|size|version|prefix|base|nonce|html|safe|escaped|encoded)$'}
        - {value: {kind: call_expression}}
      any: [{capture: GIVEN}, $GIVEN.$_, $GIVEN.$_.$_]
      inside: ($$$, $GIVEN, $$$) => $_
  inside: {kind: function, stopBy: function, regex: '<[a-z]'}
