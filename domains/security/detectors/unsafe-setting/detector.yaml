id: unsafe-setting
title: A protection is switched off
severity: medium
class: S1
cwe: [1188, 693, 16]
triggers: [pre-commit, pre-edit]
production_only: true
message: $LABEL
resolution: Leave the protection on, and allow by name the one thing that needs an exception.
rule:
  any:
    - any:
        - {pattern: "nodeIntegration: true", label: "any script in this window can use Node.js, so an injected one runs commands"}
        - {pattern: "contextIsolation: false", label: the page can reach into the preload script and its privileges, not: {inside: "{nodeIntegration: true}"}}
        - {pattern: "webSecurity: false", label: this window may read any site and any local file}
        - {pattern: "allowRunningInsecureContent: true", label: this window runs scripts that came over plain HTTP}
      inside: {kind: [property_assignment, variable_declaration], words: web_preferences$}
    - label: any site can post this application's forms
      any: ["checkOrigin: false", "csrf: false", 'trustedOrigins: ["*"]', "disableCSRFCheck: true", "csrfPrevention: false"]
    - label: any site can reach this server through a name that it points at the user's machine
      any: ["enableDnsRebindingProtection: false", "disableHostCheck: true"]
    - label: entities in the XML can read local files
      pattern: "noent: true"
    - label: templates may call methods of a prototype, which leads to running code
      any: ["allowProtoMethodsByDefault: true", 'require("@handlebars/allow-prototype-access").allowInsecurePrototypeAccess($_)']
    - label: a query string may replace the methods of the object that it is parsed into
      pattern: "allowPrototypes: true"
