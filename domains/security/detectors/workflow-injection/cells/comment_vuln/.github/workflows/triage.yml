on: [issues, issue_comment]
env:
  BODY: ${{ github.event.comment.body }}
jobs:
  triage:
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "${{ github.event.issue.number }}"
          echo "${{ github.event.issue.title }}" # expect: workflow-injection
          echo "${{ env.BODY }}" # expect: workflow-injection
      - uses: actions/github-script@v7
        with:
          script: console.log(${{ toJSON(github.event.issue) }}) # expect: workflow-injection
