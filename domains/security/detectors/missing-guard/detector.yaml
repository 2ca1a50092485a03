id: missing-guard
title: A route without the guard that its neighbours have
severity: high
class: S2
cwe: [862, 306]
production_only: true
resolution: Add the guard, or waive this with the reason that the route is open.
rego: check.rego
options:
  # Guards of one existing record, which a route that creates has no use for.
  per-record: ["*owner*", ensure*Access]
