id: argument-injection
title: Outside data becomes an option of a program
severity: high
class: S4
cwe: [88, 78]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE can be read as an option by the program that gets it, as git reads --upload-pack=COMMAND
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
      # These have options that write a file or run a command.
      - pattern: $$$.(spawn|spawnSync|execFile|execFileSync|execFileAsync|execa|execaSync)("git|ssh|scp|rsync|curl|wget|tar|find|rg|yt-dlp", $ARGUMENTS)
        value: ARGUMENTS
        constraints: {ARGUMENTS: {regex: '^\[(\s*["'']-?[a-z][\w-]*["''],)*\s*[a-z][\w.]*\s*[,\]]'}}
      - $<simple-git>.(clone|listRemote|fetch|pull|raw|diff|show|checkout)($ARGUMENTS)
    sanitizers:
      - set: inert
      - after: '^[^-$]|='
      - $<path>.resolve()
    guards:
      - set: allowlists
      - '!$X.startsWith("-*")'
      - $X.startsWith("http*|git*|ssh*")
      - $$$.(*valid*|is*safe*|is*url*)($X)
