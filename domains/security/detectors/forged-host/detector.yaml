id: forged-host
title: A link with a secret is built from the Host header
severity: high
class: S1
cwe: [640, 601, 20]
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses the site of a link that carries a token, so whoever asks for the link can have it point at a site of their own
resolution: Build the link from an address in the configuration.
rule:
  flow:
    sources:
      - weak: true
        doubt: a proxy in front may refuse a host that is not yours
        any:
          - $<request-headers>.(host|origin|x*forwarded*host)
          - $<request-headers>.get("host|Host|origin|Origin|x-forwarded-host|X-Forwarded-Host")
          - $<node-request>.(get|header)("host|Host|origin|Origin|x-forwarded-host|X-Forwarded-Host")
          - $<node-request>.hostname
    sinks:
      - text: '(?i)^(https?://|\$\{\}://)?\$\{\}/\S*(reset|recover|magic|forgot)\S*\$\{\}'
    sanitizers: [{after: '.[/?=]$', not_within: '//$'}]
    guards: [set: allowlists, set: host-checks]
