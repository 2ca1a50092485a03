id: no-raw-drizzle
title: Raw SQL that is not a constant
severity: high
class: S4
cwe: [89]
triggers: [pre-commit, pre-edit]
yields_to: [sql-injection]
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
      constraints: {METHOD: {regex: '^(where|orWhere|andWhere|having|orHaving|orderBy|groupBy|join)Raw$'}}
  constraints:
    SQL: {constant: false, not: {kind: tagged_template_expression}}
  not:
    pattern: $_($SQL, ...$_)
    constraints: {SQL: {not: {value: {kind: [template_expression, binary_expression]}}}}
  # A value that is only handed on is most often a name that every caller writes out.
  note:
    constraints:
      SQL: {not: {value: [{kind: [template_expression, binary_expression]}, {regex: '\A(req|request|input|body|query|args|searchParams)\d*\.'}]}}
fix:
  - title: &title Pass the values as parameters
    match: $CLIENT.$queryRawUnsafe($SQL)
    sql: &tagged {from: SQL, placeholder: tag, numbers: &numbers '(?i:\b(id|limit|offset|page|count|year|age|amount|price))$|[a-z](Id|_id|Count|Size)$|^(Number|parseInt)\('}
    replace: $CLIENT.$queryRaw$TYPES$STATEMENT
  - {title: *title, match: $CLIENT.$executeRawUnsafe($SQL), sql: *tagged, replace: $CLIENT.$executeRaw$TYPES$STATEMENT}
  - title: *title
    match:
      - {pattern: $KNEX.raw($SQL), constraints: {KNEX: {name: ^knex$}}}
      - {pattern: $_.$METHOD($SQL), constraints: {METHOD: {regex: '^(where|orWhere|andWhere|having|orHaving)Raw$'}}}
    sql: {from: SQL, placeholder: "?", numbers: *numbers}
    replace: {SQL: "$STATEMENT, $VALUES"}
