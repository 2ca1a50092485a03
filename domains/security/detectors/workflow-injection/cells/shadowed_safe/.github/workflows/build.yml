on: issues
env:
  NAME: ${{ github.event.issue.title }}
jobs:
  build:
    env: ${{ fromJSON(vars.SETTINGS) }}
    steps:
      - env: {NAME: fixed}
        run: echo ${{ env.NAME }}
  called:
    uses: ./.github/workflows/other.yml
