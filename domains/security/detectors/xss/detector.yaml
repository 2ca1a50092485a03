id: xss
title: Outside data is sent back as HTML
severity: high
class: S4
cwe: [79]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is sent to the browser as HTML
resolution: Escape it for HTML, render it with a template that escapes, or answer with JSON or plain text.
rule:
  flow:
    syntax: (?i)</?[a-z!][^>]*>|<[a-z]+\s
    sources:
      - $<node-request>.(query|params)
      - {set: request-input, spliced: true}
      - {set: request-input, weak: true}
      - set: request-path
      - {set: request-headers, weak: true, spliced: true}
      - {set: route-arguments, spliced: true}
      - {set: file-names, weak: true, spliced: true}
      - weak: true
        local: true
        spliced: true
        any:
          - set: stored-data
          - set: library-parameters
          - require("glob|fast-glob|globby").(sync|globSync)()
          - parameter: {index: 1, passed_to: 'require("glob")($$$, $FUNCTION)'}
          - (err|error|e).(message|stack)
      - {set: rendered-markdown, weak: true, local: true}
    sinks: [set: response-sinks]
    sanitizers: [set: html-safe]
    guards: [set: allowlists, set: attribute-checks]
