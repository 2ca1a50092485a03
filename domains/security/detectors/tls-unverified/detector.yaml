id: tls-unverified
title: TLS without a check of the certificate
severity: medium
class: S7
cwe: [295]
triggers: [pre-commit, pre-edit]
production_only: true
message: the server's certificate is not checked, so anyone on the path can read and change this traffic
resolution: Leave the check on. For a private authority, pass its certificate as `ca` or in NODE_EXTRA_CA_CERTS.
rule:
  any:
    - "rejectUnauthorized: false"
    - $_.rejectUnauthorized = false
    - "strictSSL: false"
    - "tlsAllowInvalidCertificates: true"
    - "checkServerIdentity: ($$$) => undefined"
    - "function checkServerIdentity($$$) {}"
    - pattern: process.env.NODE_TLS_REJECT_UNAUTHORIZED = $VALUE
      constraints: {VALUE: {regex: ^0$}}
  not:
    inside:
      stopBy: function
      any: [if ($CHOICE) $_, "$CHOICE ? $_ : $_", $CHOICE && $_]
      constraints: {CHOICE: {regex: '(?i)insecure|self.?signed|unauthori[sz]ed|ignore|skip|bypass|verify|strict|development|localhost'}}
