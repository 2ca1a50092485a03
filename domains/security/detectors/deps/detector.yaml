id: deps
title: A dependency with a known vulnerability
severity: high
class: S11
cwe: [1395]
level: error
precision: precise
scope: repo
trigger_globs:
  - "**/{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}"
ignore_globs: ["**/node_modules/**"]
builtin: deps
