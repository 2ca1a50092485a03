on: [issue_comment]
jobs:
  format:
    steps:
      - run: gh pr checkout "$NUMBER" # expect: untrusted-checkout
      - run: ./format.sh
