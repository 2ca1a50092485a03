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
        - any:
            - label: the domain can stand anywhere in another site's URL
              any: [$URL.includes($DOMAIN), $URL.indexOf($DOMAIN) !== -1, $URL.indexOf($DOMAIN) === -1, $URL.indexOf($DOMAIN) != -1, $URL.indexOf($DOMAIN) == -1, $URL.indexOf($DOMAIN) > -1, $URL.indexOf($DOMAIN) >= 0]
              constraints: {DOMAIN: {value: {kind: string, regex: '^(https?://)?\.?([a-z0-9-]+\.)+(com|org|net|io|dev|app|co|gov|edu)/?$'}}}
            - label: another site's name can start with this one
              any: [$URL.startsWith($DOMAIN), $URL.indexOf($DOMAIN) === 0, $URL.indexOf($DOMAIN) !== 0]
              constraints: {DOMAIN: {value: {kind: string, regex: '^https?://(([a-z0-9-]+\.)+[a-z]{2,}|localhost|127\.0\.0\.1)$'}}}
            - label: another site's name can end with this one, as it has no leading dot
              pattern: $URL.endsWith($DOMAIN)
              constraints: {DOMAIN: {value: {kind: string, regex: '^([a-z0-9-]+\.)+(com|org|net|io|dev|app|co|gov|edu)$'}}}
          constraints:
            URL: {words: (^|_)(url|uri|href|origin|host|hostname|referer|referrer|redirect|target|next|endpoint|link)$}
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
          has: [{kind: throw_statement}, {kind: call_expression, name: '^(redirect|fetch|setHeader|status|sendStatus|throw\w+|postMessage)$'}, $_.location = $_, $_.location.href = $_]
    # What is allowed is no literal here, so its name must say what it is.
    - any:
        - label: another site's address can start with the allowed one, as https://example.com.evil.net does
          any: [$URL.startsWith($ALLOWED), $URL.indexOf($ALLOWED) === 0, $URL.indexOf($ALLOWED) !== 0]
          constraints:
            URL: &address {words: (^|_)(url|uri|href|link|endpoint|referer|referrer|redirect|redirect_to|return_to|target|next|callback)$}
            ALLOWED: {not: {value: {regex: '/["''`]?\z|(?i:slash|path|prefix|scheme|protocol)'}}}
        - label: the allowed name can stand anywhere in another site's address
          pattern: $URL.includes($ALLOWED)
          constraints: {URL: {any: [*address, &host {words: (^|_)(host|hostname)$}]}}
        - label: another site's name can end with the allowed one, as no dot stands between
          pattern: $URL.endsWith($ALLOWED)
          constraints: {URL: *host, ALLOWED: {not: [{words: suffix}, {value: {regex: 'slice|substring|replace'}}]}}
          not: {inside: {kind: function, stopBy: function, regex: 'startsWith\(\s*.\*?\.'}}
      constraints: {ALLOWED: {kind: [identifier, member], not: {value: {kind: [string, template_expression]}}}}
      all:
        - - inside:
              any: ["$LIST.some(($ALLOWED) => $_)", "$LIST.find(($ALLOWED) => $_)", "for (const $ALLOWED of $LIST) $_"]
              constraints: {LIST: {words: &allowed '(^|_)(allow|allowed|allowlist|trusted|whitelist|whitelisted|white_list|permitted|safe|valid|approved)(_|$)'}}
          - constraints: {ALLOWED: {words: *allowed}}
          - constraints: {ALLOWED: {words: '(^|_)(base|app|site|webapp|public|frontend|server|auth|nextauth)_?url$|(^|_)(origin|domain|host|hostname)$'}}
            inside:
              stopBy: function
              any:
                - {kind: [function, variable_declaration], words: '(^|_)(allow|allowed|trusted|safe|valid|validate|verify|same|redirect|sanitize)(_|$)'}
                - {kind: if_statement, regex: '(?i)\bthrow\b|redirect|authorization|preventDefault'}
  not: {all: [{any: [$SENT.$_($_), $SENT.$_($_) === 0], constraints: {SENT: {kind: identifier, words: origin$}}}, {file: {regex: '(?i)cors|Access-Control-Allow|csrf|verifyClient|allowedOrigin'}}]} # cors-reflection has these
