id: served-type
title: A file is served with the type that its sender chose
severity: medium
class: S4
cwe: [79, 434]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE is sent as the response's type, so an HTML or SVG file runs its scripts on this site
resolution: Send only types from a fixed list without SVG, or add Content-Disposition with attachment, or a Content-Security-Policy with sandbox.
rule:
  any:
    - {pattern: '$_.$SET($HEADER, $SOURCE)', constraints: {SET: {regex: ^(set|setHeader|header)$}, HEADER: {kind: string, regex: '(?i)\Acontent-type\z'}}}
    - {pattern: '$RESPONSE.$SET($SOURCE)', constraints: {SET: {regex: ^(type|contentType)$}, RESPONSE: {name: ^(res|reply|response)$}}}
    - {pattern: '$HEADER: $SOURCE', constraints: {HEADER: {regex: '(?i)\Acontent-type\z'}}, inside: {stopBy: function, any: [new Response($$$), new NextResponse($$$), $_.writeHead($$$), res.set($$$), reply.headers($$$), c.body($$$)]}}
  constraints:
    SOURCE:
      value:
        any:
          - {kind: member, words: '^(mime|mime_?type|content_type|file_type|media_type)$'}
          - {kind: [call_expression, element_access_expression], regex: '(?i)\A[\w.?\s()]*headers\s*(\.get\(|\[)\s*\Wcontent-type\W,?\s*[)\]]\z', not: {regex: '\A(req|request|c|ctx|event)\b'}}
  at: SOURCE
  application: true
  not: {inside: {kind: function, regex: '(?i)\battachment\s*[;"''`]|content-security-policy|application/json|metrics|svg|allowed\w*(type|mime)|safe\w*(type|mime)|inline\w*(type|mime)'}}
