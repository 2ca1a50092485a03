id: external-open
title: An address of any scheme is handed to the operating system
severity: high
class: S4
cwe: [78, 749]
triggers: [pre-commit, pre-edit]
production_only: true
message: '$SOURCE is opened by the operating system with no check of its scheme, so it can start a program'
resolution: Parse it with new URL(value), and open it only if its protocol is https or another that you expect.
rule:
  flow:
    sources:
      - set: opened-urls
      - set: tool-input
      - set: request-input
      - {set: remote-urls, weak: true}
      - {unproven: true, application: true}
    sinks: [set: opener-sinks]
    sanitizers:
      - set: inert
      - after: .
      - $$$.(*safe*url*|*sanitize*|pathToFileURL)()
    guards:
      - set: allowlists
      - set: host-checks
      - set: scheme-checks
