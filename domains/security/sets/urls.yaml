# What keeps a URL on a host that the program chose.

fixed-host:
  - after: '^([a-z]+:|\$\{\})?//[^/?#]+[/?#]|^/[^/\\]|^[^/]*[^/:]/($|[^/])|^[^/]*[?#]|^\.'
  # The host is fixed only if this text ends where it should, which is not known.
  - {after: '\$\{\}|//[^/]+$', weak: true}
  - $$$.(encodeURIComponent|URLSearchParams)()
  - new URLSearchParams()
  - require("qs|querystring|query-string").stringify()
  - $<parsed-url>.(pathname|search|hash)
  - without: ["/", "."]

parsed-url:
  - new URL()

host-checks:
  - $X.(host|hostname|origin) == $_
  - $_.(includes|has)($X.(host|hostname|origin))
  - $X.(host|hostname).endsWith($_)
  - {pattern: $X.startsWith($START), constraints: {START: {regex: '://[^/]+/|\}/|/["''`]$'}}, value: X, weak: true}
  - $X.startsWith("http://*/*|https://*/*")
  - $$$.(*safe*url*|*url*safe*|*allowed*|*trusted*|*whitelisted*|*sameOrigin*|*safe*host*)($X)

# Checks that a request comes from a service that shares a secret, which may be trusted with a URL.
sender-checks:
  - $_ == process.env.(*secret*|*key*|*token*)
  - set: address-filters
  - (dns|dnsPromises).(lookup|resolve|resolve4|resolve6)()
  - dns.promises.(lookup|resolve|resolve4|resolve6)()
  - $<parsed-url>.pathname = $_ # the address is only the base of an API
  - $$$.(verify*signature*|verify*webhook*|constructEvent|timingSafeEqual)()

# A path stays on the site if it starts with one slash and not with two.
local-checks:
  - {pattern: '!$X.startsWith("//")', follows: slash-tests}
  - {pattern: $X.startsWith("/"), follows: double-slash-tests}
  - {pattern: $X.startsWith("/"), weak: true}
  - {pattern: $ONE_SLASH.test($X), value: X, constraints: {ONE_SLASH: {regex: '^/\^\\/(\(\?!\[?|\[\^)(\\\\)?\\?/'}}}
  - {pattern: $X.startsWith($START), value: X, constraints: {START: {regex: '^.(/\w|#|\?)'}}}

slash-tests:
  - $_.startsWith("/")

double-slash-tests:
  - $_.(startsWith|includes)("//")

scheme-checks:
  - $X.protocol == $_
  - $_.(includes|has)($X.protocol)
  - $X.startsWith("http*|/*|#*|mailto:*")
  - $$$.(is*url*|is*http*|validate*url*)($X)
  - {pattern: $TEST.test($X), constraints: {TEST: {regex: '^/\^\(?(\?:)?https?'}}}

service-addresses:
  - pattern: $_.(*webhook*|*api*url*|*server*|*base*url|*basePath|*endpoint|*proxy|*daemon|issuer)
    doubt: $X is named as the address of a service, which its sender may be meant to choose
    note: true

own-answers:
  - pattern: fetch($PATH).json()
    constraints: {PATH: {regex: '^(\w+\(\s*)?["''`]/\w'}}
    doubt: $X is an answer of the page's own server
    note: true

# Parameters of a route that are handed over as they stand in the address, where a slash is %2F. The frameworks add to it.
encoded-segments: []

# Calls that make an agent which refuses private addresses.
address-filters:
  - $$$.(*ssrf*)()
  - require("request-filtering-agent|ssrf-req-filter").$_()
  - pattern: '$$$.(fetch|get|post|put|patch|delete|head|request|axios|got)($$$, {(agent|httpAgent|httpsAgent|dispatcher|lookup|dnsLookup): $AGENT})'
    constraints: {AGENT: {regex: '^.{0,60}(?i:safe|ssrf|filter|guard|restrict|useAgent)'}}
  - $$$.(parse|process)().range() # of ipaddr.js
