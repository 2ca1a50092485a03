id: default-secret
title: A secret with a fixed default
severity: high
class: S7
cwe: [798, 321]
triggers: [pre-commit, pre-edit]
production_only: true
secret: true
message: $LABEL, so anyone who can read the code has it
resolution: Read it from the environment, and refuse to start when it is missing.
rule:
  any:
    - label: this secret falls back to a literal
      any: [$SETTING || $TEXT, "$SETTING ?? $TEXT", $SETTING ||= $TEXT, "$SETTING ??= $TEXT", "$SETTING ? $SETTING : $TEXT"]
      constraints:
        TEXT: {kind: [string, identifier]}
        SETTING:
          value:
            kind: member
            words: &secret (^|_)(secret|password|passwd|pass|passphrase|pepper|salt|(secret|private|signing|encryption|master|api|jwt|session|access|hmac|crypto|cookie|admin)_?key|(api|auth|access|admin|bot|secret)_token)$
            any: [process.env.$_, import.meta.env.$_, {kind: member, regex: '(?i)^(this\.)?(env|config|settings|options|opts)\d*\b'}]
            not: {words: (^|_)(public|publishable|test|demo)_}
    - label: this secret falls back to a literal
      any: ["$_.get($NAME, $TEXT)", "$_.get($NAME) || $TEXT", "$_.get($NAME) ?? $TEXT", "env($NAME, $TEXT)", "getEnv($NAME, $TEXT)", env($NAME) || $TEXT, "env($NAME) ?? $TEXT"]
      constraints: {NAME: {kind: string, words: *secret, not: {words: (^|_)public_}}}
    - label: this secret falls back to a literal
      kind: string
      capture: TEXT
      inside:
        stopBy: neighbor
        kind: binding_element
        words: *secret
        inside: const $_ = process.env
    - label: this secret falls back to a literal
      pattern: $_.default($TEXT)
      inside: {kind: property_assignment, stopBy: neighbor, words: *secret, not: {words: (^|_)public_}}
    - label: this key is a literal
      any:
        - 'JwtModule.register({secret: $TEXT})'
        - "$_.sign($_, {secret: $TEXT})"
        - "jwt({secret: $TEXT})"
        - "expressjwt({secret: $TEXT})"
        - "secretOrKey: $TEXT"
        - jwtVerify($_, new TextEncoder().encode($TEXT), $$$)
        - $_.sign(new TextEncoder().encode($TEXT))
        - $_.AES.encrypt($_, $TEXT, $$$)
        - require("jsonwebtoken").sign($_, $TEXT, $$$)
        - require("jsonwebtoken").verify($_, $TEXT, $$$)
        - crypto.createHmac($_, $TEXT)
        - crypto.createCipheriv($_, $TEXT, $$$)
        - 'require("express-session")({secret: $TEXT})'
        - 'require("cookie-session")({secret: $TEXT})'
        - require("cookie-parser")($TEXT, $$$)
  constraints:
    TEXT:
      any: [&literal {kind: string, regex: \S, capture: VALUE}, {kind: identifier, constant: true, value: *literal}]
  at: VALUE
