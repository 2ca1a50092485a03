id: socket-origin
title: Any web page can open this WebSocket
severity: high
class: S8
cwe: [1385, 352, 306]
triggers: [pre-commit, pre-edit]
production_only: true
message: this server accepts a WebSocket without looking at its Origin header or at a token, and browsers let any site open one
resolution: Compare the Origin header with your own, or ask for a token, before the upgrade.
rule:
  any:
    - pattern: $_.handleUpgrade($$$)
    - any: [new WebSocketServer($OPTIONS), new $_.Server($OPTIONS), new $_.WebSocketServer($OPTIONS)]
      constraints: {OPTIONS: {any: ["{port: $_}", "{server: $_}"]}}
      file: {regex: '["'']ws["'']'}
  not: {file: {regex: '(?i)headers\W+origin|allowed_?origins?|\worigin\(|verifyClient|token|auth[^o]|authori|secret|session|api_?key|validate\w*\(req'}}
