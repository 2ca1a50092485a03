id: zod-present
title: A request's body is used with no schema
severity: low
class: S10
cwe: [20]
triggers: [pre-commit, pre-edit]
production_only: true
message: the request's body is used with no schema, so its fields can be missing or of any type
resolution: Parse it first, as in `const input = schema.parse(await request.json())`.
rule:
  any:
    - pattern: $REQUEST.json()
      not: {inside: [return $REQUEST.json()]}
    - pattern: $REQUEST.body
      not:
        - follows: {pattern: $REQUEST.body, stopBy: function}
        - inside: {stopBy: neighbor, any: ["body: $_", "data: $_", "$_.body = $_", "!$_", "if ($REQUEST.body) $_", $_.getReader, $_.pipeThrough, $_.pipeTo]}
  constraints:
    REQUEST:
      any: [{kind: identifier, name: '^_?(req|request)$', not: {value: {kind: [call_expression, new_expression]}}}, {kind: member, regex: '^(c|ctx|context|event)\d*\.(req|request)$'}]
  not:
    - inside:
        kind: function
        has: &check
          kind: call_expression
          words: (^|_)(parse|validate|validator|verify|assert|schema|celebrate|construct_event)(_|$)|^valid$
          not: [JSON.parse($$$), {words: ^parse_(int|float)$}, Date.parse($$$), url.parse($$$)]
    - inside: {kind: call_expression, has: {stopBy: neighbor, any: [*check, {kind: identifier, words: ^validate}, "{schema: $_}"]}}
    - inside: {kind: call_expression, name: ^(refine|superRefine|transform)$}
    - inside: {kind: function, stopBy: function, has: {kind: type_of_expression}} # checked by hand
  all:
    - any:
        # A field that goes straight into a write is stored as whatever the caller sent.
        - inside: {stopBy: neighbor, kind: member, inside: {stopBy: neighbor, kind: call_expression, words: '^(save|store|insert|create|update|upsert)(_|$)'}}
        - note: true
