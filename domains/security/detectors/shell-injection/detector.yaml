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
      - set: route-arguments
      - set: public-parameters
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
      - $$$.(*shell*escape*|*escape*shell*|*shell*quote*|*quote*arg*|*escape*arg*|*sanitize*shell*|shq)()
      - {pattern: $$$.(escape*|quote*)(), weak: true}
      - require("shell-quote|shlex|shescape|shell-escape").(quote|join|escape|quoteAll)()
      - require("shell-escape|any-shell-escape")()
      - without: [";", "|", "&", "$", "`"]
      - without: ['"', "$", "`"]
      - $_.replace($_, "'\''")
      - {pattern: '$_.(replace|replaceAll)($_, $WITH)', constraints: {WITH: {regex: '^.''\\?"''\\?"''.$'}}}
    guards:
      - set: allowlists
      - $$$.(isIP|isIPv4|isIPv6|isFQDN)($X)
      - require("semver").valid($X)
      - {pattern: $$$.(*valid*|is*safe*)($X), weak: true}
