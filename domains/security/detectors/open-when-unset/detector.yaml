id: open-when-unset
title: A check that passes when its secret is missing
severity: high
class: S1
cwe: [1188, 306, 345]
triggers: [pre-commit, pre-edit]
production_only: true
message: where $SECRET is not set, this lets every caller through
resolution: Refuse the request, or refuse to start, when the secret is missing.
rule:
  any:
    - any: ["if (!$SECRET) { $$$; return true }", "if (!$SECRET) { $$$; return $NEXT() }", "if (!$SECRET) { $$$; $NEXT(); return }"]
      inside: {kind: function, words: '(^|_)(verify|validate|valid|check|auth|authenticate|authorized|require|guard|can_activate)(_|$)', not: {words: captcha|turnstile}}
    - pattern: if ($SECRET && $MISMATCH) $REFUSAL
      constraints:
        MISMATCH: {any: [$_ !== $_, $_ != $_, "!$_($$$)"], has: {kind: [identifier, member], regex: '\A(?<SECRET>.+)\z'}}
        REFUSAL: &refusal {regex: '\b40[13]\b|(?i:unauthori[sz]ed|forbidden|invalid signature)'}
    - pattern: if ($SECRET) $CHECK
      constraints:
        CHECK: {any: [*refusal], has: {kind: call_expression, words: '^(create_hmac|timing_safe_equal|construct_event|verify_\w*signature)$'}}
      not: {regex: '\}\s*else\b'}
  constraints:
    NEXT: {name: ^(next|done)$}
    SECRET:
      kind: [identifier, member]
      value:
        kind: [member, call_expression]
        regex: '\A(process\.env|env\d*|(this\.)?config(Service)?\d*|Deno\.env)\b.*(?i:secret|token|api_?key|password)["''\s)\]]*\z'
        not: {regex: '(?i)captcha|turnstile'}
