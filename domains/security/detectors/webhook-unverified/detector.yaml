id: webhook-unverified
class: S8
cwe: [345, 347]
production_only: true
resolution: Verify the sender's signature over the raw body before using it, and stop where it fails.
builtin: webhook-unverified
