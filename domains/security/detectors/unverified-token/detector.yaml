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
      any: [require("jsonwebtoken").decode($$$), jose.decodeJwt($$$), jose.UnsecuredJWT.decode($$$)]
      not:
        - inside: {kind: [function, source_file], stopBy: function, has: {kind: call_expression, words: (^|_)verify(_|$)}}
        - used: {inside: {stopBy: neighbor, any: [$_.exp, $_.header, "const {exp} = $_"]}}
    - label: this request's token is decoded and its signature is never checked, so anyone can write its claims
      any: [jwtDecode($TOKEN), require("jwt-decode")($TOKEN), 'Buffer.from($TOKEN.split(".")[1], $_)', 'atob($TOKEN.split(".")[1])']
      constraints: {TOKEN: {value: {regex: '^(req|request|ctx|c)\d*\b.*\b(headers?|cookies)\b'}}}
      not: {file: {regex: '(?i)verify'}}
    - label: this accepts a token with no signature
      any:
        - 'algorithms: [$$$, "none", $$$]'
        - require("jwt-simple").decode($_, $_, true, $$$)
        - pattern: require("jsonwebtoken").verify($_, $KEY, $$$)
          constraints: {KEY: ["null", undefined, "false", '""']}
    - label: this accepts a token that has expired
      pattern: 'require("jsonwebtoken").verify($_, $_, {ignoreExpiration: true}, $$$)'
