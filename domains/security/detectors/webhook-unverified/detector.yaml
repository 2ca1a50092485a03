id: webhook-unverified
title: A webhook that does not check its signature
severity: high
class: S8
cwe: [345, 347]
production_only: true
resolution: Verify the sender's signature over the raw body before using it, and stop where it fails.
builtin: webhook-unverified
