id: incomplete-host-check
title: A host check that other hosts pass
severity: medium
class: S5
cwe: [20, 601, 918]
production_only: true
message: $LABEL
resolution: Parse the URL, and compare its hostname with the domain, or test that it ends with a dot and the domain.
rule:
  any:
    - any:
        - label: the domain can stand anywhere in another site's URL
          any: [$URL.includes($DOMAIN), $URL.indexOf($DOMAIN) !== -1, $URL.indexOf($DOMAIN) === -1, $URL.indexOf($DOMAIN) != -1, $URL.indexOf($DOMAIN) == -1, $URL.indexOf($DOMAIN) > -1, $URL.indexOf($DOMAIN) >= 0]
          constraints: {DOMAIN: {value: {kind: string, regex: '^(https?://)?\.?([a-z0-9-]+\.)+(com|org|net|io|dev|app|co|gov|edu)/?$'}}}
        - label: another site's name can start with this one
          any: [$URL.startsWith($DOMAIN), $URL.indexOf($DOMAIN) === 0, $URL.indexOf($DOMAIN) !== 0]
          constraints: {DOMAIN: {value: {kind: string, regex: '^https?://([a-z0-9-]+\.)+[a-z]{2,}$'}}}
        - label: another site's name can end with this one, as it has no leading dot
          pattern: $URL.endsWith($DOMAIN)
          constraints: {DOMAIN: {value: {kind: string, regex: '^([a-z0-9-]+\.)+(com|org|net|io|dev|app|co|gov|edu)$'}}}
      constraints:
        URL: {words: (^|_)(url|uri|href|origin|host|hostname|referer|referrer|redirect|target|next)$}
    - kind: regular_expression_literal
      used: {inside: {stopBy: neighbor, any: [$_.test]}}
      any:
        - label: a dot in this host name is not escaped, and matches any character
          regex: '[a-z0-9)]\.[a-z0-9-]{2,}\\?\.(com|org|net|io)\b|[a-z0-9]{2}\.(com|org|net|io)(\$|\\/|/)'
        - label: this host name has no end, so a longer one matches too
          regex: '^/\^https.*[a-z0-9)]\\\.(com|org|net|io|dev|app)/[a-z]*$'
  inside:
    - {kind: [function, variable_declaration], words: (^|_)(allow|allowed|trusted|trust|safe|valid|validate|verify|check|permitted|whitelist|allowlist|cors|origin|redirect|internal)(_|$)}
    - kind: if_statement
      has: [{kind: throw_statement}, {kind: call_expression, name: ^(redirect|fetch|setHeader|status|postMessage)$}, $_.location = $_, $_.location.href = $_]
