on:
  workflow_run:
    workflows: [build]
jobs:
  report:
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha }} # expect: untrusted-checkout
      - uses: ./.github/actions/report
