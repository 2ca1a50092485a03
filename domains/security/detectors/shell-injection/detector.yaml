id: shell-injection
title: Outside data reaches a shell command
severity: critical
class: S4
cwe: [78, 77]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE reaches a shell command
resolution: Run the program with execFile or spawn and an array of arguments, with no shell.
rule:
  flow:
    sources:
      - set: request-data
      - set: tool-input
      - set: job-input
      - set: route-arguments
      - set: library-parameters
      - {unproven: true, spliced: true}
      - {set: file-names, weak: true, spliced: true}
      - weak: true
        local: true
        spliced: true
        any:
          - set: instance-options
          - this.(config|_config)
          - this.options() # of a Grunt task
          - require("@actions/github").context.payload
          # What a stream hands to a library.
          - parameter: {published: true, passed_to: '(through|through2|es).(obj|map|through)($$$, $FUNCTION)'}
          - parameter: {published: true, passed_to: '(through|through2)($$$, $FUNCTION)'}
          - parameter: {published: true, passed_to: '$_.on("data|message", $FUNCTION)'}
    sinks: [set: shell-sinks]
    sanitizers:
      - set: inert
      - set: base64
      - $$$.(*shell*escape*|*escape*shell*|*shell*quote*|*quote*arg*|*escape*arg*|*sanitize*shell*|shq)()
      - {pattern: $$$.(escape*|quote*)(), weak: true}
      - require("shell-quote|shlex|shescape|shell-escape").(quote|join|escape|quoteAll)()
      - require("shell-escape|any-shell-escape")()
      - without: [";", "|", "&", "$", "`"]
      - {without: ['"', "$", "`"], within: '^([^"]*"[^"]*")*[^"]*"[^"]*$'}
      - {without: ["'"], within: "^([^']*'[^']*')*[^']*'[^']*$"}
      - $_.replace($_, "'\''")
      - {pattern: '$_.(replace|replaceAll)($_, $WITH)', constraints: {WITH: {regex: '^.''\\?"''\\?"''.$'}}}
    guards:
      - set: allowlists
      - $$$.(isIP|isIPv4|isIPv6|isFQDN)($X)
      - require("semver").valid($X)
      - {pattern: $$$.(*valid*|is*safe*)($X), weak: true}
fix:
  - title: &title Run the program without a shell
    match:
      pattern: child_process.exec($COMMAND, $$$)
      all: &conditions
        - not: {has: {kind: [property_assignment, shorthand_property_assignment], name: ^shell$, stopBy: function}}
        - constraints:
            COMMAND:
              not:
                # A shell's own words, programs that run a command line, and those that are scripts on Windows.
                - regex: '^\W*(\S*/)?(cd|set|export|source|eval|exec|command|type|ulimit|umask|dir|del|copy|start|(ba|z|da)?sh|cmd|powershell|pwsh|ssh|su|sudo|env|xargs|npm|npx|pnpm|yarn)\s'
                # A value that may be several words, or is quoted already.
                - has:
                    - kind: [identifier, member]
                      words: (^|_)(args?|arguments|argv|flags?|options?|opts|cmd|command|extra|files|paths)$
                    - kind: call_expression
                      name: (?i)^(join|stringify)$|escape|quote
                    - kind: conditional_expression
    shell: COMMAND
    replace: {CALLEE: execFile, COMMAND: "$PROGRAM, $ARGUMENTS"}
    imports: {execFile: "node:child_process"}
  - title: *title
    match: {pattern: 'child_process.execSync($COMMAND, $$$)', all: *conditions}
    shell: COMMAND
    replace: {CALLEE: execFileSync, COMMAND: "$PROGRAM, $ARGUMENTS"}
    imports: {execFileSync: "node:child_process"}
  - title: *title
    match: {pattern: 'util.promisify(child_process.exec)($COMMAND, $$$)', all: *conditions}
    shell: COMMAND
    replace: {CALLEE: promisify(execFile), COMMAND: "$PROGRAM, $ARGUMENTS"}
    imports: {execFile: "node:child_process", promisify: "node:util"}
