id: no-raw-drizzle
title: Raw SQL in Drizzle
severity: high
class: S4
cwe: [89]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SQL is not a constant, and becomes SQL with no escaping
resolution: Pass values as parameters, with the sql`…` tag, $queryRaw`…` or ? bindings. Pick names and directions from a constant table.
rule:
  any:
    - sql.raw($SQL)
    - Prisma.raw($SQL)
    - $_.$queryRawUnsafe($SQL, $$$)
    - $_.$executeRawUnsafe($SQL, $$$)
    - knex.raw($SQL, $$$)
    - pattern: $KNEX.raw($SQL, $$$)
      constraints: {KNEX: {words: (^|_)(knex|db|trx|tx|database)$}}
    - pattern: $_.$METHOD($SQL, $$$)
      constraints: {METHOD: {regex: '^(where|orWhere|andWhere|having|orHaving|orderBy|groupBy|join|from)Raw$'}}
  constraints:
    SQL: {constant: false, not: {kind: tagged_template_expression}}
  not:
    pattern: $_($SQL, ...$_)
    constraints: {SQL: {not: {value: {kind: [template_expression, binary_expression]}}}}
