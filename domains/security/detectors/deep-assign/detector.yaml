id: deep-assign
title: Prototype pollution in a merge or a setter
severity: high
class: S4
cwe: [1321, 915]
production_only: true
builtin: deep-assign
resolution: Refuse the keys "__proto__", "constructor" and "prototype", or descend only where Object.hasOwn(object, key).
options:
  accepts: [valid, safe, allowed, check, assert]
  rejects: [invalid, unsafe, disallowed, forbidden, illegal, blocked, dangerous, reserved, pollut, proto]
  setters: [set, put, add, update, assign, store, save, write]
  keys: [key, keys, prop, path, segment, proto]
