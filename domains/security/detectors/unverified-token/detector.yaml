id: unverified-token
title: A token is trusted without its signature
severity: high
class: S1
cwe: [347, 287]
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL
resolution: Verify the token with your key and a fixed list of algorithms, and use only the claims that the verification returns.
rule:
  any:
    - label: this token's claims are read and its signature is never checked, so anyone can write them
      any: [require("jsonwebtoken").decode($$$), jose.decodeJwt($$$), jose.UnsecuredJWT.decode($$$), require("hono/jwt").decode($$$), {pattern: $SERVICE.decode($$$), constraints: {SERVICE: {name: ^jwtService$}}}]
      not:
        - inside: {kind: [function, source_file], stopBy: function, has: {kind: call_expression, words: (^|_)verify(_|$)}}
        - used: {inside: {stopBy: neighbor, any: [$_.exp, $_.header, "const {exp} = $_"]}}
        # What the provider itself has just sent, over TLS, needs no signature.
        - {pattern: '$_($TOKEN, $$$)', constraints: {TOKEN: {words: (^|_)(id|access)_token$, not: {value: &sent {regex: '^(req|request|ctx|c)\d*\b.*\b(headers?|cookies|body|query)\b'}}}}, file: {regex: '(?i)oauth|oidc|passport'}}
    - label: this falls back to the claims of a token whose signature was refused
      any: [require("jsonwebtoken").decode($$$), jose.decodeJwt($$$)]
      inside: {kind: return_statement, stopBy: function, inside: {kind: catch_clause, stopBy: function}}
    - label: this request's token is decoded and its signature is never checked, so anyone can write its claims
      any: [jwtDecode($TOKEN), require("jwt-decode")($TOKEN), 'Buffer.from($TOKEN.split(".")[1], $_)', 'atob($TOKEN.split(".")[1])']
      all:
        - - constraints: {TOKEN: {value: [*sent, {regex: '(?i)\A(auth\w*|bearer\w*|header)\??\.(split|slice|replace|substring)'}]}}
          - inside: {kind: function, words: '^(authenticate|authorize|require_auth|(auth_)?middleware|can_activate)$'}
      not: {file: {regex: '(?i)verify'}}
    - label: the token itself chooses the key or the algorithm that it is checked with
      any:
        - {any: ['algorithms: [$CHOSEN]', 'algorithm: $CHOSEN'], constraints: {CHOSEN: {value: {kind: member, regex: '(?i)header\d*\??\.alg\z'}}}}
        - {any: ['$_.createRemoteJWKSet(new URL($CHOSEN), $$$)', 'createRemoteJWKSet(new URL($CHOSEN), $$$)', 'jwksUri: $CHOSEN'], constraints: {CHOSEN: {value: {regex: '(?i)\.(jku|x5u)\b|(decoded|payload|claims|unverified)\w*\??\.(payload\.)?iss\b'}}}}
      not: {inside: {kind: function, has: {any: [$_.includes($$$), $_.has($$$), {pattern: $A !== $_, constraints: {A: {words: ^(alg|iss|issuer|jku)$}}}]}}}
    - label: this accepts a token that the provider made for any other application
      any:
        - {pattern: $_.verifyIdToken($OPTIONS), constraints: {OPTIONS: {pattern: '{idToken: $_}', not: ['{audience: $_}', '{...$_}']}}}
        - pattern: jose.jwtVerify($_, $KEYS, $$$OPTIONS)
          constraints:
            KEYS: {value: jose.createRemoteJWKSet($$$)}
            OPTIONS: [{regex: \A\z}, {value: {pattern: "{$$$}", not: ["{audience: $_}", "{...$_}"]}}]
          file: {regex: 'googleapis\.com|appleid\.apple|login\.microsoftonline|githubusercontent\.com|facebook\.com'}
      not: {file: {regex: '\.aud\b|\baud\b *[,}]'}}
    - label: this signs an identity that the caller chose
      any: ['require("jsonwebtoken").sign({$CLAIM: $IDENTITY}, $$$)', 'new jose.SignJWT({$CLAIM: $IDENTITY})']
      constraints:
        CLAIM: {words: '^(id|sub|user_id|uid|roles?|groups|is_admin|admin|permissions)$'}
        IDENTITY:
          any: [{capture: FROM}, $FROM.$_]
          constraints: {FROM: {value: {regex: '\A(JSON\.parse\(\s*)?((req|request)\d*\.(body|query|headers)|headers\d*)[.\[]'}}}
      not: {inside: {kind: function, has: {kind: call_expression, words: '(^|_)(verify|compare|authenticate|check|find)(_|$)'}}}
    - label: this accepts a token with no signature
      any:
        - 'algorithms: [$$$, "none", $$$]'
        - "({wantAssertionsSigned: false, wantAuthnResponseSigned: false})"
        - require("jwt-simple").decode($_, $_, true, $$$)
        - pattern: require("jsonwebtoken").verify($_, $KEY, $$$)
          constraints: {KEY: ["null", undefined, "false", '""']}
    - label: this accepts a token that has expired
      any: ['require("jsonwebtoken").verify($_, $_, {ignoreExpiration: true}, $$$)', '({jwtFromRequest: $_, ignoreExpiration: true})']
