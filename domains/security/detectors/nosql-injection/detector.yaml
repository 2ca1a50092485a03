id: nosql-injection
title: Outside data becomes an operator of a query
severity: high
class: S4
cwe: [943]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: '$SOURCE is used in a database filter, and can be an operator such as {"$ne": null}'
resolution: 'Make it a string first, validate it with a schema, or compare with {$eq: value}.'
rule:
  flow:
    at: call
    sources: [set: request-objects, set: library-parameters]
    sinks: [set: nosql-sinks]
    sanitizers:
      - set: inert
      - after: ""
      - String()
      - $_.(toString|trim|toLowerCase|toUpperCase|replace|replaceAll|split|substring|substr|match)()
      - new RegExp()
      - $$$.(*sanitize*|escape*)()
      - "{($eq|$in|$nin|$regex|$search|$gt|$gte|$lt|$lte|$ne|where): $_}"
      - schema: [string, String, email, url, IsString, IsEmail]
    guards:
      - set: allowlists
      - set: text-checks
      - typeof $X == "string"
      - '!typeof $X == "object"'
      - $$$.(isString|isEmail)($X)
