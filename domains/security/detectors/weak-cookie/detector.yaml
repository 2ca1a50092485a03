id: weak-cookie
title: A session cookie without its flags
severity: low
class: S1
cwe: [1004, 614]
triggers: [pre-commit, pre-edit]
production_only: true
message: this session cookie $LABEL
resolution: "Set it with { httpOnly: true, secure: true, sameSite: \"lax\" }."
rule:
  any:
    - any:
        - $_.cookie($NAME, $VALUE, $$$OPTIONS)
        - $_.setCookie($NAME, $VALUE, $$$OPTIONS)
        - require("hono/cookie").setCookie($_, $NAME, $VALUE, $$$OPTIONS)
        - {pattern: "setCookie($EVENT, $NAME, $VALUE, $$$OPTIONS)", constraints: {EVENT: {name: ^event$}}}
        - require("cookie").serialize($NAME, $VALUE, $$$OPTIONS)
        - require("next/headers").cookies().set($NAME, $VALUE, $$$OPTIONS)
        - pattern: $RESPONSE.cookies.set($NAME, $VALUE, $$$OPTIONS)
          constraints: {RESPONSE: {name: ^(res|response)$}}
      constraints:
        NAME: {value: {words: (^|_)(session|sid|auth|token|jwt)(_|$), not: {words: csrf|xsrf}}}
        VALUE: {constant: false}
      all:
        - - label: can be read by any script on the page
            constraints:
              OPTIONS:
                any: [{regex: \A\z}, {value: {pattern: "{$$$}", not: ["{httpOnly: $_}", "{...$_}"]}}, {value: "{httpOnly: false}"}]
          - label: is also sent over plain HTTP
            constraints:
              OPTIONS: {value: [{pattern: "{$$$}", not: ["{secure: $_}", "{...$_}"]}, "{secure: false}"]}
    - any:
        - {pattern: "httpOnly: false", label: can be read by any script on the page}
        - {pattern: "secure: false", label: is also sent over plain HTTP}
      inside: {pattern: "cookie: $_", inside: {kind: call_expression, words: session}}
fix:
  # A flag that is set to false was a choice, and stays.
  - title: &title Set httpOnly and secure
    match:
      any: ['$_($_, $_, $OPTIONS)', '$_($_, $_, $_, $OPTIONS)']
      constraints: {OPTIONS: {kind: object_literal_expression, not: ["{httpOnly: false}", "{secure: false}"]}}
    add: {OPTIONS: {httpOnly: "true", secure: "true"}}
  - title: *title
    match: ['$_($_, $VALUE)', 'require("hono/cookie").setCookie($_, $_, $VALUE)']
    replace: {VALUE: "$VALUE, { httpOnly: true, secure: true }"}
