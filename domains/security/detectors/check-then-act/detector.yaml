id: check-then-act
class: S3
cwe: [367, 362]
production_only: true
resolution: Make the check part of the write's condition and test how many rows changed, or hold a lock in a transaction.
builtin: check-then-act
