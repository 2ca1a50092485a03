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
    sources:
      - set: request-input
      - {set: tool-input, weak: true}
      - {set: request-headers, weak: true}
      - {set: stored-urls, weak: true}
      - {unproven: true, application: true, within: '^(https?://)?$', field: [url, uri, href, link, '*imageUrl', '*avatarUrl', '*fileUrl', '*feedUrl', '*remoteUrl', '*sourceUrl', '*targetUrl', '*downloadUrl'], files: ["**/{server,backend,api,worker,workers,jobs,services}/**/*.{js,ts}"]}
      - {pattern: $<node-request>.url.(slice|substr|substring)(1), weak: true, local: true} # a proxy that takes its target as its path
    sinks:
      - {set: request-sinks, unless_follows: sender-checks}
      - {set: request-sinks, weak: true}
    sanitizers:
      - set: inert
      - set: fixed-host
      - after: ^/$
      - pattern: $_.(*webhook*|*api*url*|*server*|*base*url|*basePath|*endpoint|*proxy|*daemon|issuer)
        doubt: $X is named as the address of a service, which its sender may be meant to choose
      - $$$.(*safe*url*|*sanitize*url*|*signed*url*)()
    guards:
      - set: allowlists
      - set: host-checks
      - $$$.(*public*url*|*public*host*|*ssrf*)($X)
      - "!$$$.(is*private*|is*internal*|is*local*|is*blocked*)($X)"
