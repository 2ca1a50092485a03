on: issues
jobs:
  triage:
    runs-on: ubuntu-latest
    steps:
      - env:
          TITLE: ${{ github.event.issue.title }}
        run: echo "$TITLE" "${{ contains(github.event.issue.body, 'bug') }}" "${{ github.head_ref == 'main' }}"
      - uses: some/labeller@v1
        with:
          title: ${{ github.event.issue.title }}
