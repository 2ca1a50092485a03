id: cors-reflection
title: CORS that trusts any origin
severity: high
class: S8
cwe: [942, 346]
production_only: true
message: $LABEL
resolution: Allow only a fixed list of origins, and compare each one whole.
rule:
  any:
    - label: &all any site may read these answers with the visitor's cookies, as every origin is allowed with credentials
      pattern: "({origin: $ORIGIN, credentials: true})"
      constraints:
        ORIGIN:
          value:
            - "true"
            - "($SENT, $$$) => $SENT"
            - '($SENT, $$$) => $SENT || $_'
            - '($SENT, $$$) => $SENT ?? $_'
            - "($_, $DONE) => $DONE(null, true)"
            - "($SENT, $DONE) => $DONE(null, $SENT)"
            - "($$$) => true"
            - {kind: regular_expression_literal, regex: '^/\^?\.[*+]\$?/'}
            - {kind: arrow_function, has: {stopBy: neighbor, any: [&origin {regex: '(?i)\A[\w.?]+\.(headers?\??\.origin|headers\[\s*.origin.\s*\]|(get|header)\(\s*.origin.\s*\))\z|\Aget(Request)?Header\(.*origin.\s*\)\z'}]}}
    - label: *all
      any: [&header {any: ['$_($NAME, $SENT)', '$_($_, $NAME, $SENT)', '$NAME: $SENT', '$_[$NAME] = $SENT'], constraints: {NAME: {kind: string, regex: '(?i)^Access-Control-Allow-Origin$'}}}]
      constraints: {SENT: {value: *origin}}
      inside:
        kind: function
        stopBy: function
        has: {kind: string, regex: '(?i)^Access-Control-Allow-Credentials$'}
        not: {has: {any: [if ($TEST) $_, "$TEST ? $_ : $_"], constraints: {TEST: {kind: [call_expression, binary_expression, prefix_unary_expression], regex: '(?i)origin|allow'}}}}
    - label: any site that the user visits may call this server on their own machine, and read its answers
      any:
        - {any: [*header], constraints: {SENT: {value: [{kind: string, regex: '\A\*\z'}, *origin]}}, not: {inside: {kind: if_statement, stopBy: function, regex: '(?i)\Aif[^{]*(includes|has|test|allow)'}}}
        - {any: [cors(), 'cors({origin: "*"})', 'cors({origin: true})', '$_.enableCors()', '$_.register(cors)', 'cors: {origin: "*"}']}
      file: {regex: '(listen\(|host(name)?"?: ?)[^\n]*(localhost|127\.0\.0\.1)|(SSE|StreamableHTTP)ServerTransport|configureServer|(?i:dev_?server)'}
      not: {file: {regex: '(?i)bearer|authoriz(e|ed)\b|authenticat|api_?key'}}
    - label: every site is allowed unless the user says otherwise
      any: ["cors: true", 'cors: {origin: "*"}', "cors: {origin: true}"]
      application: false
      inside: {kind: [variable_declaration, function], words: '(^|_)defaults?(_|$)'}
    - label: another site's origin can start with, end with or hold the allowed one
      any:
        - {any: [$SENT.startsWith($ALLOWED), $SENT.includes($ALLOWED), "$SENT.indexOf($ALLOWED) === 0"], constraints: {ALLOWED: {not: {value: {regex: '[:/]["''`]?\z', not: {regex: localhost\z}}}}}}
        - {pattern: $SENT.endsWith($ALLOWED), constraints: {ALLOWED: {not: {value: {regex: '\A["''`]?(\.|://|/)|(?i:suffix|slice)'}}}}}
      constraints:
        SENT: {any: [{kind: identifier, words: '^(request_|req_)?origin(_header)?$', not: {value: {regex: 'location|config|env\b|\.origin\z', not: *origin}}}, {value: *origin}]}
        ALLOWED: {not: {kind: string, not: {regex: '\w\.\w|localhost'}}}
      file: {regex: '(?i)cors|Access-Control-Allow|csrf|verifyClient|allowedOrigin'}
  not: {inside: {kind: [if_statement, conditional_expression], stopBy: function, regex: '(?i)\A[^{?]*(\bis_?(prod|dev)|production|development)'}}
