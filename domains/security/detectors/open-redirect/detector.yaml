id: open-redirect
title: A redirect to an address that the caller chooses
severity: medium
class: S5
cwe: [601]
level: error
precision: precise
triggers: [pre-commit, pre-edit]
production_only: true
message: $SOURCE chooses the site that the user is sent to
resolution: Parse it with new URL(value, origin) and compare the origin, or choose the target from a fixed list.
rule:
  flow:
    sources:
      - set: request-input
      - set: browser-input
      - {set: request-path, weak: true}
      - set: referrers
      # Where to go after a sign-in comes from the caller, also by way of a form's parser, a session or a page's props.
      - {unproven: true, application: true, within: ^$, field: [redirectTo, redirectPath, returnTo, returnUrl, returnPath, callbackUrl, next, continueUrl]}
    sinks: [set: redirect-sinks]
    sanitizers:
      - set: inert
      - set: fixed-host
      - after: ^\$\{\}|^https?://\$\{\}$
      - {after: ^/$, weak: true} # another slash makes it a host
      # In a component, the first segment of a longer path names a tenant or a locale.
      - {after: ^/$, then: ^/, files: ["**/*.{jsx,tsx,vue,svelte}"]}
      - {pattern: $<encoded-segments>.$_, within: ^/$}
      - set: own-answers
      - $<browser-location>.href.(substring|substr|slice)(0)
      - $<browser-location>.href.split("#|?").0
      - {pattern: '$_.replace($SLASHES, "/")', constraints: {SLASHES: {regex: '^/\^?(\\/|\[[^\]]*/[^\]]*\])+(\+|\{2,\})/'}}}
      - $$$.(*safe*redirect*|*safe*url*|*sanitize*|*valid*redirect*|*safe*path*|*signed*url*)()
    guards:
      - set: allowlists
      - set: host-checks
      - set: local-checks
      - $$$.(*local*url*|*relative*|*internal*|*safe*|*valid*redirect*|*valid*return*|*valid*callback*)($X)
