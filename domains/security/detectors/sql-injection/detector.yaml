id: sql-injection
title: Outside data is spliced into SQL
severity: critical
class: S4
cwe: [89]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
ignore_globs: ["**/migrations/**"]
message: $SOURCE becomes part of an SQL statement
resolution: Pass the value as a parameter. Choose a column or a direction from a fixed list.
rule:
  flow:
    syntax: '(?is)\b(select\s.*\bfrom|insert\s+into|update\s.+\sset|delete\s+from|(order|group)\s+by|(drop|alter|create|truncate)\s+(table|database|schema|index|user))\b|\bmatch\s*\(.*\breturn\b|\b(where|and|or)\s+\S+\s*(=|<|>|i?like\b|in\b)|^\S+ (=|i?like) '''
    sources:
      - set: request-data
      - set: tool-input
      - set: job-input
      - {set: library-parameters, spliced: true}
      # Only in the place of a value or a direction. Tables and clauses are nearly always the program's own.
      - {unproven: true, spliced: true, within: '(?i)(^([^'']*''[^'']*'')*[^'']*''[^'']*|[=<>]\s*|\b(order by|limit|offset|like)\s+|\bin\s*\(\s*)$'}
    at: text
    sinks:
      - set: sql-sinks
      # A statement or a condition with a value between its quotes, whatever runs it.
      - text: '(?s)(\b(SELECT|UPDATE|DELETE|INSERT|WHERE|AND|OR|select\s.+\sfrom|where)\s.*([=(,]|\b(?i:i?like))\s*|^[\w."${}]+ (=|(?i:i?like)) )''%?\$\{\}%?''(\s|[,);]|$)'
    sanitizers:
      - set: inert
      - set: base64
      - {pattern: $$$.escape(), unless: 'require("validator|lodash|lodash-es|underscore|he|querystring").escape()'}
      - $$$.(escapeId|escapeLiteral|escapeIdentifier|*escape*sql*|*sql*escape*|*sql*sanitiz*|*sanitiz*sql*|*escape*string*|*escape*ident*|quote*|ident|wrapIdentifier)()
      - without: ["'", " ", "(", ";"]
      - {without: ["'"], within: "^([^']*'[^']*')*[^']*'[^']*$"}
      - {without: ['"'], within: '^([^"]*"[^"]*")*[^"]*"$'}
      - {without: ["`"], within: '^([^`]*`[^`]*`)*[^`]*`$'}
    guards: [set: allowlists]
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
    sql: &marks {from: SQL, placeholder: "?", numbers: *numbers}
    replace: &values {SQL: "$STATEMENT, $VALUES"}
  - title: *title
    match: [{pattern: $SEQUELIZE.query($SQL), constraints: {SEQUELIZE: {name: ^sequelize$}}}]
    sql: *marks
    replace: {SQL: "$STATEMENT, { replacements: $VALUES }"}
  # Which placeholder `query` takes depends on the library.
  - title: *title
    packages: [pg]
    match: {any: [$_.query($SQL), '$_.query($SQL, $DONE)'], constraints: {DONE: {kind: function}}}
    sql: {from: SQL, placeholder: $1, numbers: *numbers}
    replace: *values
  - title: *title
    packages: [mysql2, mysql, mariadb, sqlite3]
    match: {any: [$_.$METHOD($SQL), '$_.$METHOD($SQL, $DONE)'], constraints: {DONE: {kind: function}, METHOD: {regex: ^(query|execute|run|get|all|each)$}}}
    sql: *marks
    replace: *values
  - {packages: [sequelize, mssql, oracledb], match: $_.query($SQL)} # these take values in another way
