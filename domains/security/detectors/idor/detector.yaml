id: idor
title: A record is reached by its id with no check of its owner
severity: high
class: S2
cwe: [639, 862]
production_only: true
resolution: Put the owner or tenant in the query, or load the record and compare its owner with the caller first.
builtin: idor
