id: insecure-default
title: A protection that is off unless it is configured
severity: medium
class: S1
cwe: [1188]
production_only: true
resolution: Pass the option, or make it required so that no caller can forget it.
builtin: insecure-default
