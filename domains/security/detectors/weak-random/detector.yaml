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
  any: [Math.random(), crypto.pseudoRandomBytes($$$), lodash.random($$$), lodash.sample($$$), lodash.sampleSize($$$)]
  all:
    - - label: this secret
        used:
          inside:
            stopBy: function
            any:
              - kind: [variable_declaration, property_assignment, property_declaration, function]
                words: &secret (^|_)(token|secret|password|passphrase|passcode|pwd|nonce|salt|otp|pin|iv|csrf|xsrf|sid|verifier|(session|socket|client|auth)_?(id|key)|(api|private|secret|access|encryption|license)_?key|(verification|reset|invite|auth|login|backup|recovery|confirmation|security)_codes?|oauth_state|random_(bytes|values|words)|uuid|guid)$
              - {any: [$NAME = $_, $NAME += $_], constraints: {NAME: {words: *secret}}}
        not: {inside: {kind: [binary_expression], regex: '^Math\.random\(\s*\)\s*[<>]'}}
      - label: this random string
        used:
          inside:
            stopBy: function
            any: ["$ALPHABET[$_]", $ALPHABET.charAt($_)]
            constraints:
              ALPHABET: [{words: (^|_)(chars|characters|charset|alphabet|letters|digits|possible|mask|pool)$}, {value: {kind: string, regex: '^\S{10,}$'}}]
      - label: this secret
        inside: {kind: function, words: '^(generate|gen|create|make|new)_(\w+_)?(token|secret|password|nonce|salt|otp|key)$'}
      - label: this six-digit code
        inside: {kind: binary_expression, stopBy: function, regex: '^(100000|1e5)\s*\+.*\b(900000|9e5)\b|\*\s*(900000|9e5)\s*\)?\s*\+\s*(100000|1e5)$'}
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
