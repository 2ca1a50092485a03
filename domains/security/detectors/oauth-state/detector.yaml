id: oauth-state
title: An OAuth callback that does not check its state
severity: medium
class: S8
cwe: [352]
production_only: true
resolution: Compare the callback's state with the one kept for this browser, and stop where they differ.
builtin: oauth-state
