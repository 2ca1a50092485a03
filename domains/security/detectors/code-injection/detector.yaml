id: code-injection
title: Outside data is run as code
severity: critical
class: S4
cwe: [94, 95]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is run as code
resolution: Parse the value as data, or look the action up in a table. To put a value in generated code, encode it with JSON.stringify.
rule:
  flow:
    trusts_admins: true
    sources:
      - set: request-data
      - set: tool-input
      - set: job-input
      - set: browser-input
      - set: browser-url
      - set: library-parameters
      - unproven: true
      - weak: true
        local: true
        any:
          - set: instance-options
          - set: dom-text
          - $_.responseText
          - parameter: {published: true, passed_to: 'JSON.parse($_, $FUNCTION)'}
          - parameter: {published: true, passed_to: '$_.replace($_, $FUNCTION)'}
    sinks: [set: code-sinks]
    sanitizers:
      - set: inert
      - JSON.stringify()
      - after: '^\.\.?/' # one of the program's own modules
      - $$$.(jsesc|*stringEscape*|*escape*js*|encodeURIComponent)()
      - without: ["(", "`", "="]
    guards:
      - set: allowlists
      - $$$.(is*identifier*|is*varName*)($X)
