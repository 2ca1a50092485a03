id: DETECTOR_ID
title: A call of runLegacyScript
class: S4
cwe: [95]
# To block, a detector needs level: error and precision: precise, and must pass its examples in cells/.
level: warning
precision: imprecise
triggers: [pre-commit, pre-edit]
message: runLegacyScript runs $CODE as code
resolution: Call the function that you need directly.
rule:
  pattern: runLegacyScript($CODE)
