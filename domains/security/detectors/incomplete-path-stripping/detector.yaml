id: incomplete-path-stripping
title: Stripping ../ in a way that can leave one behind
severity: medium
class: S6
cwe: [22]
production_only: true
message: removing $FIND once can leave a new ../ behind, as in ....//
resolution: Resolve the path, and refuse it unless it starts with the root and a separator.
rule:
  any: ['$_.replace($FIND, "")', '$_.replaceAll($FIND, "")', '$_.split($FIND).join("")']
  constraints:
    FIND:
      value:
        - {kind: string, regex: '\A(\.\.[/\\]|/\.\.)\z'}
        - {kind: regular_expression_literal, regex: '^/[(?:]*(\\\.\\\.(\\/|\[[\\/]+\])|\\/\\\.\\\.)\)?\+?/'}
  not:
    - inside: {kind: [while_statement, do_statement], stopBy: function}
    - has: {kind: call_expression, name: ^(normalize|relative)$}
