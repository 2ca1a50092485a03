id: sql-injection
title: Outside data is spliced into SQL
severity: critical
class: S4
cwe: [89]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE becomes part of an SQL statement
resolution: Pass the value as a parameter. Choose a column or a direction from a fixed list.
rule:
  flow:
    syntax: '(?is)\b(select\s.*\bfrom|insert\s+into|update\s.+\sset|delete\s+from|(order|group)\s+by|(drop|alter|create|truncate)\s+(table|database|schema|index|user))\b|\b(where|and|or)\s+\S+\s*(=|<|>|i?like\b|in\b)'
    sources:
      - set: request-data
      - {set: library-parameters, spliced: true}
    sinks: [set: sql-sinks]
    sanitizers:
      - set: inert
      - $$$.(escape|escapeId|escapeLiteral|escapeIdentifier|*escape*sql*|*sql*escape*|quote*|ident|wrapIdentifier)()
      - (mysql|sqlstring|SqlString|connection|pool|pgp).format()
      - require("pg-format")()
      - without: ["'"]
    guards: [set: allowlists]
