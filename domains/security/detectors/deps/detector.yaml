id: deps
title: A dependency with a known vulnerability
severity: high
class: S11
cwe: [1395]
level: error
precision: precise
scope: repo
trigger_globs:
  - "**/{package.json,npm-shrinkwrap.json,shrinkwrap.yaml,bun.lockb}"
  - "**/*{.lock,-lock.json,-lock.yaml,-lock.yml}"
  - "**/pnpm-lock.*.yaml"
ignore_globs: ["**/node_modules/**"]
builtin: deps
