on: pull_request_target
jobs:
  build:
    steps:
      - run: echo ${{ github.event.pull_request.number }} ${{ github.event.pull_request.head.sha }}
