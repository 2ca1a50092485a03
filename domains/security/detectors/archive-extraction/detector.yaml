id: archive-extraction
title: An archive's entry is written outside its folder
severity: high
class: S6
cwe: [22, 23]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE, a name from an archive, chooses where a file is written, and ../ leads out of the folder
resolution: Resolve the path and skip the entry unless it starts with the folder and a separator.
rule:
  flow:
    sources: [set: archive-entries]
    sinks: [set: write-sinks]
    sanitizers: [set: path-safe]
    guards: [set: path-checks]
