id: unescaped-html
title: Data is put into HTML as it is
severity: medium
class: S4
cwe: [79, 116]
triggers: [pre-commit, pre-edit]
production_only: true
yields_to: [xss, dom-xss, unescaped-attribute]
message: $SOURCE is put into this HTML with no escaping
resolution: Escape it for HTML, or build the markup with a template that escapes.
rule:
  flow:
    at: text
    sources:
      - set: request-input
      - set: tool-input
      - {set: library-parameters, local: true}
      # Text that people type, wherever it was kept.
      - unproven: true
        within: '<[a-z][^<>]*>[^<>]*$|<[a-z][^<>]*=["''][^"''<>]*$'
        field: [name, title, description, message, comment, label, username, displayName, fileName, note, bio, subject,
          "*Name", email, author, caption, alt, summary, reason, stack, text, error, query, key, msg, code, lang]
    sinks:
      - text: '(?s)<(a|b|div|span|p|h[1-6]|li|td|title|meta|strong|img|option|text|body|tr|th|pre|code|em|i|label|button|input|link|template|tspan)[ >].*\$\{\}'
        unless: $<plain-response>.send() # it is a page only by its content type, which xss knows
    sanitizers: [set: html-safe]
    guards: [set: allowlists, set: attribute-checks]
