id: request-forgery
title: The server fetches an address that the caller chooses
severity: high
class: S5
cwe: [918]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses the host of a request that the server makes
resolution: Compare the host with a fixed list. Where any host is meant, refuse private addresses, on each redirect too.
rule:
  flow:
    trusts_admins: true
    sources:
      - set: request-input
      - {set: tool-input, weak: true}
      - {set: request-headers, weak: true}
      - {set: stored-urls, weak: true}
      - {pattern: 'new URL($<request-path>, $_)', weak: true} # a path that starts with two slashes names a host
      # On a server, a whole address that was stored or handed in, and is not named as a service's.
      - unproven: true
        application: true
        within: ^$
        field: [url, uri, href, link, src, "*imageUrl", "*avatarUrl", "*iconUrl", "*logoUrl", "*fileUrl", "*feedUrl", "*remoteUrl", "*sourceUrl", "*targetUrl", "*downloadUrl", "*mediaUrl", "*pageUrl", "*callbackUrl"]
        files: ["**/*.{js,mjs,cjs,ts,mts}", "!**/{client,frontend,public,static,renderer,components,hooks,composables,stores,ui,browser}/**", "**/{server,backend}/**/*.{js,ts}"]
      - {pattern: $<node-request>.url.(slice|substr|substring)(1), weak: true, local: true} # a proxy that takes its target as its path
    sinks:
      - {set: request-sinks, unless_follows: sender-checks}
      - {set: request-sinks, weak: true, unless_follows: address-filters}
    sanitizers:
      - set: inert
      - set: fixed-host
      - after: ^/$
      - set: service-addresses
      - {after: ^$, then: ^/\w, weak: true} # the base of an API, which its sender may be meant to choose
      - $$$.(*safe*url*|*sanitize*url*|*signed*url*|*presign*)()
      - set: own-answers
      - document.currentScript.$_ # a script in a page, which talks to where it came from
    guards:
      - set: allowlists
      - set: host-checks
      - $$$.(*public*url*|*public*host*|*ssrf*)($X)
      - "!$$$.(is*private*|is*internal*|is*local*|is*blocked*)($X)"
      - "!$$$.(is*private*|is*internal*|is*blocked*)($X.(host|hostname))"
