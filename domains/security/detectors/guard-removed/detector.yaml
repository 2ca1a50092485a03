id: guard-removed
title: A change takes a guard off a route
severity: high
class: S2
cwe: [862, 306]
production_only: true
resolution: Put the guard back, or waive this with the reason that the route no longer needs it.
rego: check.rego
