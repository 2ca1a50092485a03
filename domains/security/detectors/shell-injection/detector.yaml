id: shell-injection
class: S4
cwe: [78]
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
      - set: route-arguments
      - set: public-parameters
      - {set: file-names, weak: true, spliced: true}
    sinks: [set: shell-sinks]
    sanitizers:
      - set: inert
      - $$$.(*shell*escape*|*escape*shell*|*shell*quote*|*quote*arg*|*escape*arg*|shq)()
      - {pattern: $$$.(escape*|quote*)(), weak: true}
      - require("shell-quote|shlex|shescape|shell-escape").(quote|join|escape|quoteAll)()
      - require("shell-escape|any-shell-escape")()
      - without: [";", "|", "&", "$", "`"]
      - without: ['"', "$", "`"]
      - $_.replace($_, "'\''")
    guards:
      - set: allowlists
      - $$$.(isIP|isIPv4|isIPv6|isFQDN)($X)
      - require("semver").valid($X)
      - {pattern: $$$.(*valid*|is*safe*)($X), weak: true}
