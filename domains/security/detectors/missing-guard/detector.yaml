id: missing-guard
title: A route without the guard that its neighbours have
severity: high
class: S2
cwe: [862, 306]
production_only: true
resolution: Add the guard, or waive this with the reason that the route is open.
builtin: missing-guard
