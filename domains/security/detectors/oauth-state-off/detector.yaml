id: oauth-state-off
title: An OAuth client with its state check switched off
severity: medium
class: S8
cwe: [352]
production_only: true
message: this OAuth sign-in sends no state, so another site can finish it in a victim's browser
resolution: "Turn the check on: `state: true` for Passport, `checks: [\"state\"]` for Auth.js."
rule:
  any:
    - pattern: "({clientId: $_, checks: $CHECKS})"
      constraints: {CHECKS: {regex: '^(none|\[\s*(["''`]none["''`])?\s*\])$'}}
    - all:
        - pattern: "({clientID: $_, clientSecret: $_, callbackURL: $_})"
        - inside: {pattern: "new $_($$$)", stopBy: neighbor}
      not:
        any:
          - "({state: true})"
          - "({store: $_})"
          - "({pkce: true})"
          - has: {kind: spread_assignment}
