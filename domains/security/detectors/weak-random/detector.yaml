id: weak-random
title: A secret made of predictable random numbers
severity: medium
class: S7
cwe: [338, 330]
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL can be predicted, because its randomness is not cryptographic
resolution: Use crypto.randomBytes, crypto.randomInt, crypto.randomUUID or crypto.getRandomValues.
rule:
  any:
    - any: [Math.random(), crypto.pseudoRandomBytes($$$), lodash.random($$$), lodash.sample($$$), lodash.sampleSize($$$), 'require("nanoid/non-secure").$_($$$)']
      all:
        - - label: this secret
            used:
              inside:
                stopBy: function
                any:
                  - kind: [variable_declaration, property_assignment, property_declaration, function]
                    words: &secret (^|_)(token|secret|password|passphrase|passcode|pwd|nonce|salt|otp|pin|iv|csrf|xsrf|sid|verifier|boundary|(session|socket|auth|share|invite|invitation)_?(id|key)|(api|private|secret|access|encryption|signing|license|stream)_?key|(verification|verify|reset|invite|invitation|auth|authorization|login|backup|recovery|confirmation|security|access|activation|pairing|device|sms|otp|mfa|captcha)_codes?|(oauth|auth|csrf)_state|random_(bytes|values|words))$
                    not: &other {words: '(^|_)(for|from|of|with|to|fake|mock|dummy|demo|sample|test|cancel|request|render|signature)_'}
                  - {any: [$NAME = $_, $NAME += $_], constraints: {NAME: {words: *secret, not: *other}}}
                  - {kind: call_expression, has: {stopBy: neighbor, kind: string, words: *secret}, name: ^(cookie|setCookie|set|setItem)$}
            not: {inside: {stopBy: neighbor, kind: [property_assignment, variable_declaration]}} # a bare fraction only forces a change
          - label: this OAuth state
            used: {inside: {stopBy: function, kind: [variable_declaration, property_assignment, function], words: '^((generate|create|get)_(random_)?)?state$'}}
            file: {regex: 'redirect_uri|response_type|redirectUri|(?i:oauth)'}
          - label: this random string
            used:
              inside:
                stopBy: function
                any: ["$ALPHABET[$_]", $ALPHABET.charAt($_)]
                constraints:
                  ALPHABET: [{words: (^|_)(chars|characters|charset|alphabet|letters|digits|possible|mask|pool)$}, {value: {kind: string, regex: '^\S{10,}$'}}]
            not:
              - &sampled {file: {regex: '\$random[A-Z]|faker'}}
              - inside: {kind: [function, variable_declaration], words: '(^|_)(colou?r|name|fake|mock|dummy|text|word|title|sample|label)s?(_|$)'}
              - inside: {pattern: $TEXT += $_, constraints: {TEXT: {words: '^(text|name|colou?r)$'}}}
          - label: this random string
            inside: {kind: function, words: '(^|_)(random|rand)_?(string|str|hex|key|code)$'}
          - label: this identifier
            inside: {kind: function, words: '(^|_)(uuid|guid)(_?v?4)?$'}
            not: [*sampled, {file: {regex: 'randomUUID|getRandomValues|\b(window|document)\.'}}, {path: "**/{components,client,frontend,ui}/**"}]
          - label: this secret
            inside: {kind: function, words: '^(generate|gen|create|make|new)_(\w+_)?(token|secret|password|nonce|salt|otp|pin)$|^(generate|gen)_key$', not: *other}
          - label: this digest
            used: {inside: {stopBy: function, pattern: $_.createHash($_).update($$$)}}
            inside: {kind: [variable_declaration, property_assignment, function], words: *secret, not: *other}
          - label: this code
            inside: {kind: binary_expression, stopBy: function, regex: '^(10{5,7}|1e[5-7])\s*\+.*\b(90{5,7}|9e[5-7])\b|\*\s*(90{5,7}|9e[5-7])\s*\)?\s*\+\s*(10{5,7}|1e[5-7])$'}
      not:
        inside:
          stopBy: function
          any:
            - {kind: binary_expression, regex: '^Math\.random\(\s*\)\s*[<>]'}
            - {kind: [variable_declaration, property_assignment], words: (^|_)(length|size|count|delay|jitter|timeout|ms|seed|suffix)$}
    # The clock is the only thing that varies in these.
    - label: this secret
      any: ['require("uuid").v1($$$)', {pattern: $_.createHash($_).update($SEED).digest($$$), constraints: {SEED: {value: {regex: 'Date\.now\(|new Date\(\s*\)', not: {regex: '(?i)random|secret|key|salt|uuid'}}}}}, Date.now().toString(36)]
      inside: {stopBy: neighbor, kind: [variable_declaration, property_assignment], words: *secret, not: *other}
  not: {path: "**/{seed,seeds}{/**,.*}"}
fix:
  title: Take the number from the secure generator
  match: Math.random()
  replace: secureRandom()
  define: |
    function secureRandom(): number {
      const bits = new DataView(globalThis.crypto.getRandomValues(new Uint8Array(8)).buffer);
      return ((bits.getUint32(0) >>> 11) * 2 ** 32 + bits.getUint32(4)) / 2 ** 53;
    }
