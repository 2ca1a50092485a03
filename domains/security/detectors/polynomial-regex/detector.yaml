id: polynomial-regex
title: A regular expression that is slow on long input
severity: low
class: S10
cwe: [1333, 400]
production_only: true
ignore_globs: ["**/*.config.*"]
message: this regular expression takes quadratic time, or worse, to refuse long text that repeats $PUMP
resolution: Bound the repeat or the input's length, anchor the expression, or keep neighbouring repeats from matching the same characters.
rule:
  any: [{kind: regular_expression_literal}, new RegExp($$$), RegExp($$$), {pattern: $_.match($TEXT), constraints: {TEXT: {kind: string}}}]
  all:
    - [{backtracks: polynomial}, {backtracks: rescan}]
    - - &outside
        used:
          inside:
            kind: call_expression
            stopBy: function
            has:
              kind: [identifier, member, call_expression]
              value: {regex: '\A(await )?((req|request|ctx|c\d*\.req)\d*\.(headers?|body|query|params?|url|originalUrl|path|get|text|nextUrl)\b|[\w.]+\.headers(\.|\[)|(await )?\w+\.text\(\))'}
      - &header
        inside: {kind: function, has: {stopBy: neighbor, kind: parameter, words: '^(accept\w*|(\w+_)?header|cookie|authorization|content_type|user_agent)$'}}
      - application: false
      - backtracks: polynomial
      # An expression that takes addresses apart meets those that others post.
      - &address
        regex: '([^\\]\.|\\S|\])[*+].*([^\\]\.|\\S)[*+]'
        any: [{regex: '\A[^<]{0,30}https\??:'}, {inside: {stopBy: neighbor, words: (^|_)(url|domain|host|hostname)(_|$)}}]
  note:
    not:
      - *outside
      - *header
      - any: [*address, {backtracks: polynomial, regex: '\A[^<]{0,30}https\??:'}]
        not: &build {application: false, package: '"(d|peerD)ependencies": *\{[^}]*"(vite|rollup|rolldown|esbuild|webpack|astro)"'}
      # A library's callers may hand it anything, unless it runs in a build or in its user's own browser.
      - application: false
        not:
          - *build
          - package: '"peerDependencies": *\{[^}]*"(react|vue|svelte)"|"electron": *"'
          - {package: '"bin":', not: {package: '"(main|exports|module|browser|types|typings)":'}}
          - path: "**/{*.{tsx,jsx,vue,svelte,html},{bin,cli,static,public}/**}"
