id: leaked-password
title: A user's record is sent with its password
severity: high
class: S7
cwe: [200, 201]
triggers: [pre-commit, pre-edit]
production_only: true
message: the whole of $SOURCE is sent to the caller, with the hash of the password
resolution: Send only the fields that the caller needs, or take the password out first.
rule:
  flow:
    sources:
      - field: &passwords [password]
        any:
          - {pattern: '$_.(user|users|account|accounts).(findUnique|findFirst|findUniqueOrThrow|create|update)()', unless: '$_({(select|omit|columns): $_})'}
    sinks:
      - field: *passwords
        follows: password-uses
        any:
          - $<response>.(json|send)($BODY)
          - (Response|NextResponse|c).json($BODY)
    sanitizers:
      - $$$.(pick|omit|exclude|*sanitiz*|*public*|*safe*|*filter*|*serializ*)()
