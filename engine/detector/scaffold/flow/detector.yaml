id: DETECTOR_ID
class: S4
cwe: [95]
# To block, a detector needs level: error and precision: precise, and must pass its cells.
level: warning
precision: imprecise
triggers: [pre-commit, pre-edit]
message: $SOURCE reaches runLegacyScript, which runs it as code
resolution: Choose the script from a list of your own.
rule:
  flow:
    sources: [set: request-data]
    sinks: [runLegacyScript($CODE)]
    sanitizers: [set: inert]
    guards: [set: allowlists]
