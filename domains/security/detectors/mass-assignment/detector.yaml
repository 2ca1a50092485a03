id: mass-assignment
title: A request chooses which fields of a record are written
severity: high
class: S2
cwe: [915]
triggers: [pre-commit, pre-edit]
production_only: true
message: every field that the caller sends is written to the record, so it can set one such as role or ownerId
resolution: Pick the fields that the caller may set, or parse the body with a schema that drops the others.
rule:
  flow:
    at: call
    sources:
      - {set: request-objects, field: ["?"]}
    sinks:
      - {set: record-sinks, field: ["?"]}
    sanitizers:
      - schema: [object, strictObject, pick, omit, extend, merge, partial, required, createInsertSchema, createUpdateSchema, Object]
      - $$$.(pick|*allowed*|*whitelist*|*sanitiz*|*filter*)()
