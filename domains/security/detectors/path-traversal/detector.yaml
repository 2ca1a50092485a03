id: path-traversal
title: Outside data chooses a file
severity: high
class: S6
cwe: [22, 23, 73]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses a file, and ../ leads out of the folder
resolution: Resolve the path and check that it starts with the folder and a separator, or keep only path.basename of it.
rule:
  flow:
    sources:
      - set: request-data
      - {set: tool-input, weak: true}
      - set: route-arguments
      # Decoding brings back the dot segments that an earlier step could not see.
      - weak: true
        any:
          - (decodeURI|decodeURIComponent|unescape)($<path>.normalize($<request-path>))
          - {pattern: (decodeURI|decodeURIComponent|unescape)($<request-path>), follows: dot-tests}
    sinks: [set: read-sinks, set: write-sinks]
    sanitizers: [set: path-safe]
    guards: [set: path-checks]
