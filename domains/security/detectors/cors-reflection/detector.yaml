id: cors-reflection
title: CORS that trusts any origin
severity: high
class: S8
cwe: [942, 346]
production_only: true
message: any site may read these answers with the visitor's cookies, as every origin is allowed with credentials
resolution: Allow credentials only for a fixed list of origins.
rule:
  any:
    - pattern: "({origin: $ORIGIN, credentials: true})"
      constraints:
        ORIGIN: ["true", "($SENT, $$$) => $SENT", "($_, $DONE) => $DONE(null, true)", {kind: regular_expression_literal, regex: '^/\^?\.[*+]\$?/'}]
    - any: ['$_.setHeader("Access-Control-Allow-Origin", $SENT)', '$_.header("Access-Control-Allow-Origin", $SENT)', '$_.set("Access-Control-Allow-Origin", $SENT)']
      constraints: {SENT: {value: {regex: '(?i)\A[\w.]+\.(headers\.origin|(get|header)\(\s*.origin.\s*\))\z'}}}
      inside:
        kind: function
        stopBy: function
        has: {kind: string, regex: ^Access-Control-Allow-Credentials$}
        not: {has: {any: [if ($TEST) $_, "$TEST ? $_ : $_"], constraints: {TEST: {kind: [call_expression, binary_expression, prefix_unary_expression], regex: '(?i)origin|allow'}}}}
