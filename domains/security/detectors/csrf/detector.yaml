id: csrf
title: A request from another site can change data
severity: medium
class: S8
cwe: [352]
production_only: true
resolution: Check a CSRF token or the Origin header on this route, or give the session cookie sameSite.
builtin: csrf
