id: timing-safe-compare
title: A secret is compared in variable time
severity: low
class: S7
cwe: [208]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SECRET is compared in a time that depends on how much of it the other side got right
resolution: Compare digests of equal length with crypto.timingSafeEqual.
rule:
  any:
    - $SECRET === $GUESS
    - $SECRET !== $GUESS
    - $SECRET == $GUESS
    - $SECRET != $GUESS
    - {any: [$SECRET.equals($GUESS), $GUESS.equals($SECRET), "Buffer.compare($SECRET, $GUESS)", "Buffer.compare($GUESS, $SECRET)"]}
    - {pattern: $SECRET.includes($GUESS), constraints: {SECRET: {words: (keys|tokens|secrets)$}}}
  constraints:
    GUESS:
      kind: [identifier, member, call_expression, await_expression, template_expression, binary_expression]
      constant: false
      not: {words: '(^|_)(confirm|confirmation|repeat|repeated|again|new|old|prev|previous|last|initial|default|masked|placeholder|name|type|method|mode|kind|id|length|current|is|was|has)(_|$)'}
    SECRET:
      not:
        - {kind: member, constant: true}
        - {kind: member, regex: '\A[A-Z]\w*\.[A-Z]\w*\z'} # a member of an enum
        - words: '(^|_)(confirm|new|old|prev|previous|public|is|was|has|hashed|show|function|method|index|call|kind|name|filter|type|query|cache|content)(_|$)'
      any:
        # Computed or configured here, and so surely a secret.
        - value:
            - &digest {pattern: $MAC.digest($$$), constraints: {MAC: {value: [&hmac createHmac($$$), &method $_.createHmac($$$), {has: [*hmac, *method]}]}}}
            - {kind: [template_expression, binary_expression, call_expression], has: *digest}
            - {kind: call_expression, words: '(^|_)hmac(_|$)|^(compute|calculate|generate|create)_(\w+_)?signature$', file: {regex: '(?i)hmac|subtle'}}
        - value:
            - &setting {any: [process.env.$NAME, env.$NAME, Deno.env.get($NAME)], constraints: {NAME: {regex: '(^|_)(SECRET|TOKEN|KEY|PASSWORD|PASS)$', not: {regex: PUBLIC_}}}}
            - {kind: [template_expression, binary_expression], has: *setting}
          constraints: {GUESS: {not: {regex: '(?i)\A(this|[\w.]*(settings|config))\b'}}}
        # Known by its name alone, where the other side is a guess.
        - value:
            - kind: [identifier, member]
              words: (^|_)(secret|hmac|mac|otp|totp|passcode|signature|sig|api_?key|(secret|admin|master|access)_key|(auth|api|admin|access|bearer|csrf|xsrf|reset|verification|verify|webhook|secret|expected|valid|stored|session|invite|share)_token|(verification|otp|reset|backup|recovery)_code|(password|token|key)_hash|expected_(hash|digest|auth))s?$
            - {kind: template_expression, regex: '\A`(Bearer|Basic|Token) '}
          any:
            - inside: {kind: function, words: '(^|_)(verify|validate|valid|check|auth|authenticate|authorize|authorized|login|guard|can_activate|middleware|compare|unsign|webhook|post)(_|$)'}
            - constraints: {GUESS: {any: [&sent {value: {regex: '(?i)\A(await )?\(?(req|request|ctx|c|event)\d*\b.*\b(headers?|body|query|params|cookies)\b|\b(headers|searchParams|cookies)\b'}}, {words: (^|_)(provided|received|supplied|given|expected|computed|calculated|input|submitted|header|cookie)(_|$)}]}}
            - *sent
            - inside: {kind: if_statement, stopBy: function, regex: '\b40[13]\b|(?i:unauthori[sz]ed|forbidden|invalid|wrong)'}
        - words: (^|_)(token|password|pass)$
          kind: [identifier, member]
          any:
            - constraints: {GUESS: *sent}
            - inside: {kind: function, stopBy: function, words: '^(verify|validate|check|compare|authenticate|is_valid)_(\w+_)?(token|password|auth|credentials)$|^(authenticate|basic_auth|authorizer)$'}
  not:
    - file: {regex: '^\s*["'']use client'}
    - path: "**/*.{vue,svelte,html,jsx}"
    - inside: {stopBy: neighbor, words: changed|differs|dirty}
fix:
  - title: &title Compare in constant time
    match:
      pattern: $A === $B
      not: &edge [{path: "**/middleware.*"}, {file: {regex: 'runtime\W+(experimental-)?edge'}}] # these have no node:crypto
    replace: safeEqual($A, $B)
    imports: &imports {createHash: "node:crypto", timingSafeEqual: "node:crypto"}
    define: &helper |
      function safeEqual(a: unknown, b: unknown): boolean {
        if (typeof a !== "string" || typeof b !== "string") return a === b;
        const digest = (text: string) => createHash("sha256").update(text, "utf16le").digest();
        return timingSafeEqual(digest(a), digest(b));
      }
  - {title: *title, match: {pattern: $A !== $B, not: *edge}, replace: "!safeEqual($A, $B)", imports: *imports, define: *helper}
