id: chosen-program
title: A caller chooses the program that is run
severity: critical
class: S4
cwe: [78, 88]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses the program that is started
resolution: Look the program up in a fixed table, and pass the value as one of its arguments.
rule:
  flow:
    sources: [set: request-input, set: tool-input]
    sinks:
      - require("child_process|execa").(spawn|spawnSync|execFile|execFileSync|fork|execa|execaSync)($PROGRAM)
      - require("cross-spawn|execa")($PROGRAM)
      - 'new StdioClientTransport({command: $PROGRAM})'
    sanitizers: [set: inert]
    guards: [set: allowlists, set: path-checks]
