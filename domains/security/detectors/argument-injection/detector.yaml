id: argument-injection
title: Outside data becomes an option of a program
severity: high
class: S4
cwe: [88, 78]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is an argument of git, which runs a command if it is given as --upload-pack=COMMAND
resolution: Put "--" before it, or refuse a value that starts with a dash.
rule:
  flow:
    sources:
      - set: request-data
      - set: tool-input
      - set: library-parameters
    sinks:
      - pattern: $$$.(spawn|spawnSync|execFile|execFileSync|execFileAsync|execa|execaSync)("git", $ARGUMENTS)
        value: ARGUMENTS
        constraints: {ARGUMENTS: {regex: '^\[\s*\W(clone|fetch|pull|ls-remote)\W(-?[^-]|--[a-df-z])*$'}}
    sanitizers:
      - set: inert
      - after: '^[^-$]|='
      - $<path>.resolve()
    guards:
      - set: allowlists
      - '!$X.startsWith("-*")'
      - $X.startsWith("http*|git*|ssh*")
      - $$$.(*valid*|is*safe*|is*url*)($X)
