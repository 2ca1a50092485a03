on:
  pull_request_target:
jobs:
  preview:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }} # expect: untrusted-checkout
      - run: cd web && npm ci
