id: logged-secret
title: A credential is written to a log
severity: medium
class: S7
cwe: [532, 200]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SECRET is written to a log, which more people can read, and for longer
resolution: Log who it belongs to, or whether it is set, and never its value.
rule:
  pattern: $LOG.$LEVEL($$$)
  constraints:
    LOG: {words: (^|_)(console|log|logger|logging|winston|pino|consola)$}
    LEVEL: {regex: ^(log|info|debug|warn|error|trace|verbose|silly|fatal|http)$}
  has:
    stopBy: function
    kind: [identifier, member]
    capture: SECRET
    any:
      - words: (^|_)(password|passwd|passphrase|secret|(api|private|secret|encryption|signing|master)_?key|(access|refresh|id|auth|bearer|session|reset|api|bot|jwt|verification|oauth)_token|jwt|authorization|auth_header|connection_string|database_url)$
        not: [{words: '(^|_)(has|is|no|use|show|with|without|missing|invalid|hashed|masked|redacted|truncated|display|public|generated|temporary|temp|initial|needs?|requires?)_'}, {constant: true}]
      - words: ^token$
        value: {regex: '(?i)\b(authorization|bearer|jwt|cookies?)\b|\.sign\('}
      - any: [{regex: '\A(req|request|ctx)\d*\.(headers(\.cookie)?|cookies)\z'}, process.env]
      - regex: '\A(req|request)\d*\.body\z'
        inside: {kind: function, regex: '(?i)\bpassword\b'}
    # The value itself is printed, and not something made from it.
    inside:
      stopBy: neighbor
      any:
        - $LOG.$LEVEL($$$)
        - JSON.stringify($$$)
        - kind: template_span
        - $_ + $_
        - {any: [{kind: shorthand_property_assignment}, "$_: $SECRET"], not: {inside: {kind: call_expression, stopBy: function, words: redact|mask|sanitize|omit|scrub}}}
    not: {kind: identifier, inside: {stopBy: neighbor, kind: property_assignment, not: {regex: '(?i):\s*\w*(password|passwd|passphrase|secret|key|token|jwt|authorization|header|string|url)\d*\z'}}}
  at: SECRET
  not:
    - path: "**/{bin,cli,commands,scripts,seed,seeds}{/**,.*}" # a command prints what its own user asked for
    - inside: {pattern: if ($TEST) $_, constraints: {TEST: {regex: '\A(is_?[dD]ev\w*|.*=== ?.development.)\z'}}}
