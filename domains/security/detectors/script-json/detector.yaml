id: script-json
title: JSON in a script element, where </script> in a value ends it
severity: high
class: S4
cwe: [79, 116]
production_only: true
message: JSON.stringify leaves </script> as it is, so a text in $DATA can end this script and start another
resolution: Replace each < in the JSON with \u003c, or use a serializer for pages, such as serialize-javascript.
yields_to: [xss, dom-xss]
rule:
  pattern: JSON.stringify($DATA, $$$)
  constraints:
    DATA:
      constant: false
      # What the program's author or operator chooses.
      not: {regex: '(?i)env|config|setting|option|theme|base|version|nonce|manifest|asset|import|locale|lang|port\b|id\z|key\z'}
  inside:
    stopBy: neighbor
    kind: template_span
    inside: {stopBy: neighbor, kind: template_expression, regex: '(?is)<script\b[^>]*>.*\$\{.*</script>', not: {inside: {stopBy: neighbor, kind: tagged_template_expression}}}
