on: pull_request
jobs:
  build:
    steps:
      - run: git push origin ${{ github.head_ref || github.ref_name }} # expect: workflow-injection
