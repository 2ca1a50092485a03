id: check-then-act
title: A race between a check and the write that follows it
severity: medium
class: S3
cwe: [367, 362]
production_only: true
resolution: Make the check part of the write's condition and test how many rows changed, or hold a lock in a transaction.
builtin: check-then-act
