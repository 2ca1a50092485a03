id: weak-crypto
title: A broken cipher or hash
severity: medium
class: S7
cwe: [327, 328]
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL
resolution: Encrypt with AES-GCM and a fresh random IV, hash passwords with scrypt, Argon2 or bcrypt, and sign with SHA-256 and keys of 2048 bits or more.
rule:
  any:
    - label: this cipher or mode is broken
      any:
        - pattern: crypto.createCipheriv($NAME, $$$)
          constraints: {NAME: {value: {kind: string, regex: '(?i)^(des|rc2|rc4|bf|blowfish|cast|idea|seed)|ecb'}}}
        - pattern: $_.$NAME.encrypt($$$)
          constraints: {NAME: {regex: ^(DES|TripleDES|RC4|RC4Drop|Rabbit)$}}
        - $_.mode.ECB
    - label: createCipher derives its key with MD5 and always uses the same IV
      pattern: crypto.createCipher($$$)
    - label: a fixed IV shows which messages are alike, and in GCM or CTR gives them away
      pattern: crypto.createCipheriv($_, $_, $IV, $$$)
      constraints:
        IV:
          any:
            - {constant: true, value: {kind: string, regex: .}}
            - value: {any: ["Buffer.from($FIXED, $$$)", "Buffer.alloc($_, $FIXED)"], constraints: {FIXED: {constant: true}}}
            - {kind: call_expression, pattern: Buffer.alloc($_)}
    - label: a fast hash lets a stolen password be guessed billions of times a second
      any: ["crypto.createHash($_).update($INPUT, $$$)", md5($INPUT), sha1($INPUT), $_.MD5($INPUT), $_.SHA1($INPUT)]
      constraints:
        INPUT: [&password {kind: [identifier, member], words: (^|_)(password|passwd|pwd)$}, {kind: [binary_expression, template_expression], has: *password}]
      not: {file: {regex: '(?i)pwned|breach|\b(qop|cnonce|ntlm|subsonic)\b'}} # these protocols prescribe the hash
    - label: a signature over MD5 or SHA-1 can be forged
      pattern: crypto.createSign($NAME)
      constraints: {NAME: {value: {kind: string, regex: '(?i)md[45]|sha-?1$'}}}
    - label: a key this short can be factored
      pattern: "modulusLength: $BITS"
      constraints: {BITS: {value: {kind: numeric_literal, regex: ^(512|768|1024)$}}}
    - label: so few rounds let a stolen password be guessed quickly
      any: ["crypto.pbkdf2($INPUT, $_, $ROUNDS, $$$)", "crypto.pbkdf2Sync($INPUT, $_, $ROUNDS, $$$)"]
      constraints: {INPUT: {words: password}, ROUNDS: {value: {kind: numeric_literal, regex: '^\d{1,4}$'}}}
    - label: with one salt for all, equal passwords have equal hashes
      any: ["crypto.pbkdf2($INPUT, $SALT, $$$)", "crypto.pbkdf2Sync($INPUT, $SALT, $$$)", "crypto.scrypt($INPUT, $SALT, $$$)", "crypto.scryptSync($INPUT, $SALT, $$$)"]
      constraints: {INPUT: {words: password}, SALT: {constant: true, value: {kind: string}}}
      inside: {kind: function, words: hash}
    - label: this allows a version of TLS that is broken
      any: ["minVersion: $NAME", "secureProtocol: $NAME"]
      constraints: {NAME: {kind: string, regex: '^(TLSv1(\.1)?|(SSLv3|TLSv1|TLSv1_1)_method)$'}}
  not: {path: "**/*ntlm*{,/**}"}
