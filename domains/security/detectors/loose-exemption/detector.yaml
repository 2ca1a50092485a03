id: loose-exemption
title: A route is exempt from sign-in by a part of its URL
severity: high
class: S1
cwe: [287, 863, 306]
triggers: [pre-commit, pre-edit]
production_only: true
message: $URL holds the query string too, so adding ?x= and the exempt text to any address skips this check
resolution: Test the path alone, and from its start.
rule:
  any:
    - any: [$URL.includes($_), $URL.endsWith($_), $URL.indexOf($_)]
    - pattern: $PATTERN.test($URL)
      constraints: {PATTERN: {not: {value: {regex: '\A/\^'}}}}
  constraints:
    URL: {kind: [member, identifier], value: {regex: '\A(req|request|ctx)\d*\.(raw\.)?(url|originalUrl)\z'}}
  inside:
    kind: [function, variable_declaration]
    words: (^|_)(auth|authenticate|authentication|authorize|authorization|guard|can_activate|public|exempt|whitelisted|protect|protected|csrf)(_|$)
