id: unthrottled-login
title: A login with no limit on attempts
severity: medium
class: S1
cwe: [307]
production_only: true
resolution: Limit attempts by account and by address before the secret is compared.
builtin: unthrottled-login
