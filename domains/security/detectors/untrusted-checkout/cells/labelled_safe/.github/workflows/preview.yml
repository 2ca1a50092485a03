on: pull_request_target
jobs:
  preview:
    if: github.event.label.name == 'preview'
    steps:
      - run: gh pr checkout "$NUMBER" && npm ci
