id: DETECTOR_ID
class: S2
cwe: [862]
# To block, a detector needs level: error and precision: precise, and must pass its cells.
level: warning
precision: imprecise
production_only: true
resolution: Put a guard before the handler.
rego: check.rego
