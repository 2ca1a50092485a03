id: jquery-selector
title: An option that jQuery may read as HTML
severity: medium
class: S4
cwe: [79]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is passed to jQuery as a selector, and jQuery runs it as HTML if it holds a tag
resolution: Use $(document).find(selector) or document.querySelector, which never build HTML.
rule:
  flow:
    sources:
      - set: browser-input
      - local: true
        any:
          - $_.(getAttribute|attr)("data-*|href")
          - $<jquery>.data("target|parent|container|selector")
          - $_.(options|_options|config|_config|settings|opts).(target|parent|container|viewport|selector|appendTo)
          - (options|opts|settings).(target|parent|container|viewport|selector|appendTo)
          - $<public-parameters>.(container|viewport|appendTo)
          - $_.extend().(target|parent|container|viewport|selector|appendTo)
    sinks: [(jQuery|$)($SELECTOR)]
    sanitizers:
      - set: inert
      - after: ^[^$]
      - $$$.(*escape*)()
      - without: [<]
    guards:
      - set: allowlists
      - $$$.isElement($X)
