id: host-denylist
title: Private addresses are refused by their spelling
severity: medium
class: S5
cwe: [918, 184]
triggers: [pre-commit, pre-edit]
production_only: true
message: this list judges a host by its text, and a name that resolves to a private address passes it
resolution: Resolve the name, refuse every address that is not public, and connect to the address that you checked. Do the same on each redirect.
rule:
  kind: [string, regular_expression_literal]
  regex: '\A(/\^?)?\(?192\\?\.168'
  inside:
    kind: [function, variable_declaration]
    words: (^|_)(private|internal|blocked|block|forbidden|denied|deny|unsafe|safe|ssrf|disallowed|restricted|validate|valid|allowed)(_|$)
  file: {regex: '\bhostname\b'}
  not: {file: {regex: '\bdns\b|\blookup\b|resolve[46]|remoteAddress|createConnection'}}
