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
  any: [$SECRET === $GUESS, $SECRET !== $GUESS, $SECRET == $GUESS, $SECRET != $GUESS]
  constraints:
    GUESS:
      kind: [identifier, member, call_expression, await_expression, template_expression, binary_expression]
      constant: false
      not: {words: '(^|_)(confirm|confirmation|repeat|repeated|again|new|old|prev|previous|last|initial|default|masked|placeholder)(_|$)'}
    SECRET:
      not: [{kind: member, constant: true}, {words: '(^|_)(confirm|new|old|prev|previous|public|is|has|show|hashed|function|method|index|call|kind)(_|$)'}]
      any:
        - words: (^|_)(secret|hmac|otp|totp|passcode|signature|api_?key|(secret|admin|master)_key|(auth|api|admin|access|bearer|csrf|reset|verification|verify|webhook|secret|expected|valid|stored)_token|(verification|otp|reset|backup)_code)$
          kind: [identifier, member]
        - value:
            - &setting {any: [process.env.$NAME, env.$NAME], constraints: {NAME: {words: (^|_)(secret|token|key|password|pass)$, not: {words: (^|_)public_}}}}
            - {kind: [template_expression, binary_expression], has: *setting}
            - &digest {pattern: $MAC.digest($$$), constraints: {MAC: {value: [&hmac createHmac($$$), &method $_.createHmac($$$), {has: [*hmac, *method]}]}}}
            - {kind: [template_expression, binary_expression], has: *digest}
        - words: (^|_)(token|password)$
          kind: [identifier, member]
          constraints:
            GUESS: {value: {regex: '^(req|request|ctx|c)\d*\b.*\b(headers?|body|query|params|cookies)\b'}}
  not: {file: {regex: '^\s*["'']use client'}}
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
