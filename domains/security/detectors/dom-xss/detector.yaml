id: dom-xss
title: Outside data is written into the page as HTML
severity: high
class: S4
cwe: [79]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is put into the page as HTML
resolution: Set it as text (textContent, .text(), a JSX child), or clean it with a sanitizer such as DOMPurify.
rule:
  flow:
    syntax: (?i)</?[a-z!][^>]*>|<[a-z]+\s
    sources:
      - set: request-input
      - set: browser-input
      - {set: browser-url, weak: true}
      - {set: dom-text, weak: true, local: true}
      - {set: page-data, weak: true, local: true, spliced: true}
      - {pattern: $<instance-options>.(title|subtitle|text|closeText|label|message|name|caption|placeholder|description|content|value), weak: true, local: true}
      - {set: rendered-markdown, weak: true, local: true}
      - {set: stored-data, weak: true, local: true}
      - {parameter: {passed_to: '$_.(registerHelper|helper)($$$, $FUNCTION)'}, weak: true, local: true}
      - set: library-parameters
      - unproven: true
    sinks: [set: html-sinks]
    sanitizers: [set: html-safe]
    guards: [set: allowlists, set: attribute-checks]
