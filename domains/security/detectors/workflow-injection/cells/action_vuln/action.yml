runs:
  using: composite
  steps:
    - shell: bash
      run: echo ${{ github.event.commits[0].message }} # expect: workflow-injection
