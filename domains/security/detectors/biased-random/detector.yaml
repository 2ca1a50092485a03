id: biased-random
title: Random numbers with a bias
severity: low
class: S7
cwe: [338, 330]
production_only: true
message: scaling the random byte $BYTE makes some results likelier than others
resolution: Use crypto.randomInt, or draw again when the byte is past the largest multiple of the range.
rule:
  any: [$BYTE % $RANGE, Math.floor($BYTE / $RANGE), Math.round($BYTE / $RANGE), Math.floor($BYTE / $_ * $RANGE), Math.floor($BYTE * $RANGE / $_)]
  constraints:
    BYTE:
      any:
        - value:
            any: ["$BYTES[$_]", $BYTES.readUInt8($$$)]
            constraints:
              BYTES: &bytes
                not: {value: [new Uint32Array($$$), $_(new Uint32Array($$$))]}
                any:
                  - value: {kind: call_expression, words: '(^|_)random_(bytes|bits|values)(_sync)?$'}
                  - {kind: identifier, capture: FILLED, follows: [$_.getRandomValues($FILLED), crypto.randomFillSync($FILLED)]}
        - kind: identifier
          inside:
            any: ["for (const $BYTE of $EACH) $_", "$EACH.$_(($BYTE, $$$) => $_)", "Array.from($EACH, ($BYTE, $$$) => $_)", "Array.from($EACH).$_(($BYTE, $$$) => $_)"]
            constraints: {EACH: *bytes}
    RANGE:
      not:
        value:
          - {kind: numeric_literal, regex: '^(2|4|8|16|32|64|128|256|0x[1248]0|0x100)$'}
          - {pattern: $ALPHABET.length, constraints: {ALPHABET: {value: {kind: string, regex: '^(.{16}|.{32}|.{64})$'}}}}
  not: {inside: {kind: function, stopBy: function, has: [$BYTE < $_, $BYTE <= $_, $BYTE > $_, $BYTE >= $_]}}
  # Over an alphabet, the bias costs a long string less than a hundredth of its strength.
  note: {pattern: $_ % $_.length}
