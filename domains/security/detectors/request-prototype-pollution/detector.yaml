id: request-prototype-pollution
title: A request chooses the keys of an assignment
severity: high
class: S4
cwe: [1321, 915]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses the object that is written to, and "__proto__" chooses the prototype of all objects
resolution: Keep the entries in a Map or in Object.create(null), or check the key with Object.hasOwn.
rule:
  flow:
    sources: [set: request-input]
    sinks:
      - weak: true
        any:
          - $_[$KEY][$_] = $_
          - $<lodash>.(set|setWith|update|zipObjectDeep)($_, $KEY)
          - require("set-value|dset|object-path|dot-prop").(set|dset|setProperty)($_, $KEY)
          - require("lodash/set|lodash.set|lodash/setWith|set-value")($_, $KEY)
          - Object.assign($_[$KEY], $_)
      - "{}[$KEY][$_] = $_"
      - {pattern: "{}[$KEY].$_ = $_", weak: true}
    sanitizers:
      - set: inert
      - after: '[^${}]'
      - without: [_]
    guards:
      - {pattern: $X == $<constant>, unless: '$_ == "__proto__|constructor|prototype"'}
      - '!$X == "__proto__"'
      - $_.(includes|has|hasOwnProperty)($X)
      - "!$_.(includes|has)($X)"
      - '!$X.(includes|startsWith)("__*")'
      - $$$.(hasOwn|hasOwnProperty|has)($_, $X)
      - $$$.(is*safe*|is*valid*key*|isInteger|isUUID)($X)
