id: default-secret
title: A secret with a fixed default
severity: high
class: S7
cwe: [798, 321]
triggers: [pre-commit, pre-edit]
production_only: true
secret: true
message: $LABEL, so anyone who can read the code has it
resolution: Read it from the environment, and refuse to start when it is missing.
rule:
  any:
    - label: this secret falls back to a literal
      any: [$SETTING || $TEXT, "$SETTING ?? $TEXT", $SETTING ||= $TEXT, "$SETTING ??= $TEXT", "$SETTING ? $SETTING : $TEXT", $_ || $SETTING || $TEXT, "$_ ?? $SETTING ?? $TEXT", $SETTING || $_ || $TEXT, "$SETTING ?? $_ ?? $TEXT"]
      constraints:
        TEXT: {kind: [string, identifier]}
        SETTING:
          value:
            kind: member
            words: &secret (^|_)(secret|password|passwd|pass|passphrase|pepper|salt|(secret|private|signing|encryption|master|api|jwt|session|access|hmac|crypto|cookie|admin)_?key|(api|auth|access|admin|bot|secret)_token|secret_code)$
            any: [process.env.$_, import.meta.env.$_, {kind: member, regex: '(?i)^(this\.)?(env|config|conf|cfg|settings|options|opts|Bun\.env)\d*\b'}]
            not: {words: (^|_)(public|publishable|test|demo)_}
      # A key that is sent to another service opens nothing here, and its stand-in only fails there.
      not: {inside: {stopBy: neighbor, any: [{kind: property_assignment, words: '(^|_)api_?key$'}, {kind: new_expression, regex: '\A[^,]*_API_KEY'}]}}
    - label: this secret falls back to a literal
      any: ["$_.get($NAME, $TEXT)", "$_.get($NAME) || $TEXT", "$_.get($NAME) ?? $TEXT", "env($NAME, $TEXT)", "getEnv($NAME, $TEXT)", env($NAME) || $TEXT, "env($NAME) ?? $TEXT"]
      constraints: {NAME: {kind: string, words: *secret, not: {words: (^|_)public_}}}
    - label: this secret falls back to a literal
      kind: string
      capture: TEXT
      inside:
        stopBy: neighbor
        kind: binding_element
        words: *secret
        inside: const $_ = process.env
    - label: this secret falls back to a literal
      pattern: $_.default($TEXT)
      inside: {kind: property_assignment, stopBy: neighbor, words: *secret, not: {words: (^|_)public_}}
    - label: this key is a literal
      any:
        - 'JwtModule.register({secret: $TEXT})'
        - "$_.sign($_, {secret: $TEXT})"
        - "jwt({secret: $TEXT})"
        - "expressjwt({secret: $TEXT})"
        - "secretOrKey: $TEXT"
        - jwtVerify($_, new TextEncoder().encode($TEXT), $$$)
        - $_.sign(new TextEncoder().encode($TEXT))
        - $_.AES.encrypt($_, $TEXT, $$$)
        - require("jsonwebtoken").sign($_, $TEXT, $$$)
        - require("jsonwebtoken").verify($_, $TEXT, $$$)
        - crypto.createHmac($_, $TEXT)
        - crypto.createCipheriv($_, $TEXT, $$$)
        - 'require("express-session")({secret: $TEXT})'
        - 'require("cookie-session")({secret: $TEXT})'
        - require("cookie-parser")($TEXT, $$$)
        - crypto.createDecipheriv($_, $TEXT, $$$)
        - {any: ['require("hono/jwt").sign($_, $TEXT, $$$)', 'require("hono/jwt").verify($_, $TEXT, $$$)', 'require("jwt-simple").encode($_, $TEXT, $$$)']}
        - {pattern: '$_.register($PLUGIN, {secret: $TEXT})', constraints: {PLUGIN: {regex: '(?i)jwt|cookie|session'}}}
        - {pattern: '$MAKE({secret: $TEXT})', constraints: {MAKE: {name: '^(NextAuth|betterAuth|buildConfig|getToken|SvelteKitAuth)$'}}}
        - {any: ['secrets: [$TEXT]', 'keys: [$TEXT]'], inside: {kind: call_expression, stopBy: function, words: cookie|session}}
        - {pattern: '$APP.keys = [$TEXT, $$$]', constraints: {APP: {name: ^(app|koa|server)$}}}
        - {pattern: 'password: $TEXT', inside: {kind: call_expression, stopBy: function, name: '^(getIronSession|useSession|sealData|withIronSession\w*)$'}}
    - label: this key is a literal
      file: {regex: '(?i)secret|password|(jwt|signing|encrypt(ion)?|master|hmac|aes|crypto)[\W_]?key'} # spares most files the search
      any: [const $NAME = $TEXT, "$NAME: $TEXT", $NAME = $TEXT, {kind: [property_declaration, parameter, binding_element], capture: NAME, has: {stopBy: neighbor, kind: string, capture: TEXT}}]
      constraints:
        NAME:
          words: (^|_)((jwt|session|cookie|signing|encryption|auth|token|hmac|app|server|master|default|refresh|access|csrf)_?secret(_?key)?|(jwt|signing|encryption|encrypt|master|hmac|aes|crypto)_?key|(default|admin|root|master)_(admin_|user_)?password)$|^secret_key$
          not: {words: '(^|_)(invalid|missing|error|no|show|hide|enter|generate|change|set|reset|use|test|dummy|mock|demo)_'}
        # Not a label, a message, a path, or the name of a setting.
        TEXT: {kind: string, regex: '\A\S{5,}\z', not: {regex: '\A([A-Z_]+|[a-z]+([A-Z][a-z]+)*(Secret|Key|Password)|([a-z]+[_.:-])*(jwt|session|signing|encryption|master|admin|auth|cookie)[_.:-](secret|key|password))\z|\A[/<$*{.]|[^\x20-\x7e]'}}
      not:
        - path: "**/{i18n,locale,locales,lang,translations}/**"
        # A table of the values that the program refuses.
        - {kind: property_assignment, inside: {kind: variable_declaration, stopBy: function, words: '(^|_)(weak|known_bad|compromised|leaked|forbidden|banned|rejected|denied|blocked|(deny|block|black)_?list)(_|$)'}}
    - label: this password is a literal
      any: [$PASSWORD === $TEXT, $PASSWORD !== $TEXT, $PASSWORD == $TEXT, $PASSWORD != $TEXT]
      constraints:
        PASSWORD: {kind: [identifier, member], words: '(^|_)(password|passwd|api_?key|secret|token)$', value: {regex: '\A(req|request|ctx|c|credentials)\d*\b'}}
        TEXT: {value: {kind: string, regex: '\A.{5}'}, not: {value: {regex: '\A(undefined|string|false)\z|\*\*'}}}
    - label: this password is a literal
      any: ["$HASHER.hash($TEXT, $$$)", "$HASHER.hashSync($TEXT, $$$)", hashPassword($TEXT)]
      constraints: {HASHER: {name: '(?i)bcrypt|argon'}}
      not: [{line: {regex: '(?i)dummy|fake|timing'}}, {follows: {stopBy: neighbor, regex: '(?i)dummy|timing'}}, {inside: {kind: expression_statement, stopBy: function, regex: \Aawait}}, {path: "**/*seed*{,/**}"}]
  constraints:
    TEXT:
      any:
        - &literal {kind: string, regex: \S, capture: VALUE, not: {regex: '(?i)\A(sk-|none|null|undefined|empty|unused|not[ _-]?(needed|used|set|required)|n/a|ollama|lm-?studio|dummy.*|.*placeholder.*|(sk|pk|re)[_-](no\w*|test|proj-?)|.*\.(m?[jt]s|json|pem|key)|\*+)\z'}}
        - {kind: [identifier, member], value: *literal, not: {value: {kind: binary_expression}}}
        - {any: ["Buffer.from($INNER, $$$)", new TextEncoder().encode($INNER)], constraints: {INNER: {value: *literal}}}
  at: VALUE
