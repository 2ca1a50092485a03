id: prototype-key
title: A parsed key replaces an object's prototype
severity: medium
class: S4
cwe: [1321, 915]
production_only: true
message: if the input has the key "__proto__", this replaces the prototype of $TARGET, and what that holds passes for its own fields
resolution: Skip that key, write it with Object.defineProperty, or make the object with Object.create(null).
rule:
  pattern: $TARGET[$KEY] = $VALUE
  application: false
  constraints:
    TARGET: {kind: identifier, not: {value: [Object.create(null), "[$$$]", new $_($$$)]}}
    KEY:
      kind: identifier
      any:
        - inside: {any: ["for (const $KEY in $SOURCE) $_", "for ($KEY in $SOURCE) $_", "for (const $KEY of Object.keys($SOURCE)) $_", "for (const [$KEY, $_] of Object.entries($SOURCE)) $_", "Object.keys($SOURCE).forEach(($KEY, $$$) => $_)"]}
        - value: {pattern: "$KEYS[$_]", constraints: {KEYS: {value: Object.keys($SOURCE)}}}
        - value: {kind: call_expression, words: '^(read|parse|decode)_(\w+_)?(key|string|str|name)$'}
    VALUE: {value: {kind: [call_expression, element_access_expression]}, not: {name: '^(String|Number|trim|toString|join|decodeURIComponent|stringify)$'}}
  all:
    - - inside: {kind: function, words: '^(parse|decode|read)(_(object|map|mapping|dict|table|value|json))?$|(^|_)(deserialize|unserialize|hydrate|revive|unflatten|unpack|from_json)(_|$)'}
      - path: "**/{parse,parser,loader,decode,decoder,deserialize,deserializer}.{js,ts,mjs,cjs}"
  not:
    - inside: {any: ["for (const $_ in $TARGET) $_", "for (const $_ of Object.keys($TARGET)) $_"]}
    - inside: {kind: function, stopBy: function, has: {kind: [string, identifier], regex: '(?i)proto(__|_?key|$)|forbidden|unsafe|dangerous|(valid|safe)\w*key'}}
