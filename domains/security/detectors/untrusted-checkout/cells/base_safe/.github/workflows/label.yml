on: pull_request_target
jobs:
  base:
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
  read:
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      - run: git diff --stat HEAD~
  approved:
    environment: preview
    steps:
      - run: gh pr checkout "$NUMBER" && npm ci
